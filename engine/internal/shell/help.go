package shell

import (
	"fmt"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/text"
)

// Heading names a kind of command.
func Heading(kind command.Kind) text.Message {
	return [...]text.Message{
		command.Verb: text.M("help.verbs"), command.Question: text.M("help.questions"),
		command.Tool: text.M("help.tools"), command.Builtin: text.M("help.builtins"),
	}[kind]
}

func help(ctx *command.Context, args *command.Args) (command.Running, error) {
	table := hostOf(ctx).shell.Table
	if len(args.Operands) == 0 {
		overview(ctx, table)
		return nil, nil
	}
	words := append([]string{commandName(args.Operands[0])}, args.Operands[1:]...)
	if actions := table.Actions(words[0]); len(actions) > 0 && len(words) == 1 {
		for _, action := range actions {
			entry := table.byName[words[0]+" "+action]
			sayRow(ctx, entry.Name, text.M(entry.Help))
		}
		return nil, nil
	}
	entry, _, err := table.Find(words)
	if err == nil {
		describe(ctx, entry)
	}
	return nil, err
}

func overview(ctx *command.Context, table *Table) {
	for kind := command.Verb; kind <= command.Builtin; kind++ {
		ctx.Say(Heading(kind))
		for _, name := range table.FirstWords() {
			if actions := table.Actions(name); len(actions) > 0 && kind == command.Verb {
				sayRow(ctx, name, text.Verbatim(strings.Join(actions, ", ")))
			} else if entry := table.byName[name]; entry != nil && entry.Kind == kind {
				sayRow(ctx, name, text.M(entry.Help))
			}
		}
	}
	ctx.Say(text.M("help.more"))
}

func describe(ctx *command.Context, entry *command.Command) {
	ctx.Say(text.M("help.usage", text.S("usage", entry.Usage())))
	ctx.Say(text.M(entry.Help))
	for i := range entry.Flags {
		if flag := &entry.Flags[i]; flag.Shown() {
			sayRow(ctx, flag.Usage(), text.M(flag.Help))
		}
	}
	for _, term := range entry.Terms {
		sayRow(ctx, term.Usage, text.M(term.Help))
	}
	if entry.Example != "" {
		ctx.Say(text.M("help.example", text.S("example", entry.Example)))
	}
}

func sayRow(ctx *command.Context, name string, summary text.Message) {
	ctx.Say(text.M("help.row", text.S("name", fmt.Sprintf("  %-28s", name)), text.Sub("summary", summary)))
}
