package engine

import (
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

// CommandHelp describes one command.
type CommandHelp struct {
	Name, Usage, Example string
	// Kind is the heading that it is listed under.
	Kind    text.Message
	Summary text.Message
	// RunsClock is set when time passes until the command is done.
	RunsClock bool
	Flags     []FlagHelp
	// Terms are further words that the command understands, such as the fields of a query.
	Terms []FlagHelp
}

// FlagHelp describes one option or term.
type FlagHelp struct {
	// Name has no hyphens in front, and Value is the placeholder of its value.
	Name, Value, Usage string
	Summary            text.Message
}

// Commands describes every command, in the order of help.
func Commands() []CommandHelp {
	var all []CommandHelp
	for _, entry := range table().Commands {
		help := CommandHelp{
			Name: entry.Name, Usage: entry.Usage(), Example: entry.Example, RunsClock: entry.RunsClock,
			Kind: shell.Heading(entry.Kind), Summary: text.M(entry.Help),
		}
		for _, flag := range entry.Flags {
			if flag.Shown() {
				help.Flags = append(help.Flags, FlagHelp{Name: flag.Name, Value: flag.Value, Usage: flag.Usage(), Summary: text.M(flag.Help)})
			}
		}
		for _, term := range entry.Terms {
			help.Terms = append(help.Terms, FlagHelp{Usage: term.Usage, Summary: text.M(term.Help)})
		}
		all = append(all, help)
	}
	return all
}
