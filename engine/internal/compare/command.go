// Package compare runs one scenario with several values of a setting, each in a world of its own, and measures the
// runs. What happens in a run is the model's business; showing the result is the page's.
package compare

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	fewestVariants = 2
	mostVariants   = 6
)

// Commands lists compare.
func Commands() []command.Command {
	flags := []command.Flag{
		{Name: "scenario", Value: "NAME", Help: "help.compare.scenario", Choices: scenarioNames()},
		{Name: "script", Value: "FILE", Help: "help.compare.script", Completes: command.Files},
		{Name: "show-script", Help: "help.compare.show-script"},
		{Name: "config", Value: "NAME=VALUE", Help: "help.compare.config", Completes: command.ProducerSettings, Repeats: true},
	}
	return []command.Command{{
		Name: "compare", Help: "help.compare", Example: "compare acks 0 1 all", RunsClock: true, Start: start,
		Operands: []command.Operand{{Name: "SETTING", Completes: command.ProducerSettings}, {Name: "VALUE", Repeats: true}},
		Flags:    append(flags, knobs...),
	}}
}

func start(ctx *command.Context, args *command.Args) (command.Running, error) {
	setting, values := args.Operands[0], args.Operands[1:]
	switch {
	case shell.IsWithin(ctx):
		return nil, text.M("compare.nested")
	case len(values) < fewestVariants || len(values) > mostVariants:
		return nil, text.M("compare.variant-count", text.N("low", fewestVariants), text.N("high", mostVariants))
	case len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values):
		return nil, text.M("compare.value-twice")
	}
	running := &comparing{values: values, result: view.Comparison{Setting: setting}}
	if args.Has("script") {
		args.Exclude("script", append(knobNames(), "scenario", "config", "show-script")...)
		if args.Err() != nil {
			return nil, args.Err()
		}
		return running, running.takeScript(ctx, args.Text("script", ""))
	}
	running.result.Scenario = args.Choice("scenario", scenarios[0].name)
	for _, value := range values {
		script, err := builtInScript(args, running.result.Scenario, setting, value)
		if err != nil {
			return nil, err
		}
		running.scripts = append(running.scripts, script)
	}
	if args.Has("show-script") {
		ctx.Print(running.scripts[0])
		return nil, nil
	}
	return running, nil
}

// takeScript leaves the scripts empty for -, so that the first steps read them from the input.
func (c *comparing) takeScript(ctx *command.Context, file string) error {
	if file == "-" {
		return nil
	}
	template, err := ctx.ReadFile(file)
	if err != nil {
		return err
	}
	return c.fillIn(template)
}

func (c *comparing) fillIn(template string) error {
	placeholder := "{" + c.result.Setting + "}"
	places := strings.Count(template, placeholder)
	if places == 0 {
		return text.M("compare.no-placeholder", text.S("placeholder", placeholder))
	}
	for _, value := range c.values {
		if len(template)+places*len(value) > shell.MaxScriptBytes {
			return text.M("compare.script-too-long", text.N("limit", shell.MaxScriptBytes>>20))
		}
		c.scripts = append(c.scripts, strings.ReplaceAll(template, placeholder, value))
	}
	return nil
}
