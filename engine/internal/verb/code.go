package verb

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/handler"
	"kafkasandbox/engine/text"
)

var codeRun = command.Command{
	Name: "code run", Help: "help.code.run", Example: "echo 'def twice(n): return 2 * n' > mine.py && code run mine.py 'twice(21)'", Start: runCode, RunsClock: true,
	Operands: []command.Operand{{Name: "FILE", Completes: command.Files}, {Name: "EXPRESSION", Optional: true}},
}

// ReadCode takes a file's content as code, however an editor saved it.
func ReadCode(name, content string) (handler.Source, error) {
	code, err := datafile.PlainText(content)
	if err != nil {
		return handler.Source{}, text.M("handler.not-text", text.S("file", name))
	}
	return handler.Source{Name: name, Text: code}, nil
}

// readCodeFile gives no source for the empty name, which is how a restart drops its handler.
func readCodeFile(ctx *command.Context, name string) (handler.Source, error) {
	if name == "" {
		return handler.Source{}, nil
	}
	content, err := ctx.ReadFile(name)
	if err != nil {
		return handler.Source{}, err
	}
	return ReadCode(name, content)
}

func runCode(ctx *command.Context, args *command.Args) (command.Running, error) {
	source, err := readCodeFile(ctx, args.Operands[0])
	if err != nil {
		return nil, err
	}
	program, fault := handler.Load(source)
	if fault != nil {
		return nil, fault.Message()
	}
	printLines(ctx, program.Printed())
	if len(args.Operands) == 1 {
		return nil, nil
	}
	result, _, fault := program.Try(args.Operands[1], "None")
	ending := &codeRan{}
	if printLines(ctx, program.Printed()); fault != nil {
		ending.problem = fault.Message()
	} else {
		ctx.Println(result)
	}
	ending.slices = 1 + program.Steps()/(handler.StepsPerEvent*command.SliceWork)
	return ending, nil
}

// codeRan pays for a call with slices of the clock's budget, so that a page can draw between one and the next.
type codeRan struct {
	command.Slices
	slices  int
	problem text.Message
}

func (c *codeRan) Step(ctx *command.Context) (bool, error) {
	if c.Due(ctx) {
		c.slices--
	}
	if c.slices >= 0 || c.problem.IsZero() {
		return c.slices < 0, nil
	}
	return true, c.problem
}

func printLines(ctx *command.Context, lines []string) {
	for _, line := range lines {
		ctx.Println(line)
	}
}

func showLogs(ctx *command.Context, _ *command.Args, client namedConsumer) (command.Running, error) {
	code := &client.process.Code
	if printLines(ctx, code.Printed); code.Fault != nil {
		ctx.Say(code.Fault.Message())
	}
	return nil, nil
}
