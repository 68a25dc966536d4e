package shell

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/text"
)

// Table is every command that a line can name.
type Table struct {
	Commands []command.Command
	byName   map[string]*command.Command
}

// NewTable joins lists of commands, and adds the built-ins.
func NewTable(lists ...[]command.Command) *Table {
	table := &Table{Commands: slices.Concat(append(lists, builtins())...), byName: map[string]*command.Command{}}
	for i := range table.Commands {
		table.byName[table.Commands[i].Name] = &table.Commands[i]
	}
	return table
}

// Find returns the command that the words begin with, and the words after its name.
func (t *Table) Find(words []string) (*command.Command, []string, error) {
	name := words[0]
	if entry := t.byName[name]; entry != nil && !strings.Contains(name, " ") {
		return entry, words[1:], nil
	}
	actions := t.Actions(name)
	if len(actions) == 0 {
		return nil, nil, t.unknown(name)
	}
	about := []text.Arg{text.S("command", name), text.S("actions", strings.Join(actions, ", "))}
	switch {
	case len(words) == 1:
		return nil, nil, text.M("shell.needs-action", about...)
	case words[1] == "--help":
		return t.byName["help"], words[:1], nil
	case t.byName[name+" "+words[1]] == nil:
		return nil, nil, text.Suggest(text.M("shell.unknown-action", append(about, text.S("action", words[1]))...), words[1], actions)
	}
	return t.byName[name+" "+words[1]], words[2:], nil
}

func (t *Table) unknown(name string) text.Message {
	if strings.HasPrefix(name, "kafka-server-") || strings.HasPrefix(name, "zookeeper-") || name == "kafka-storage" {
		return text.M("shell.no-server", text.S("command", name))
	}
	return text.Suggest(text.M("shell.unknown-command", text.S("command", name)), name, t.FirstWords())
}

// FirstWords lists the words that a line can begin with.
func (t *Table) FirstWords() []string {
	var words []string
	for i := range t.Commands {
		first, _, _ := strings.Cut(t.Commands[i].Name, " ")
		words = append(words, first)
	}
	return slices.Compact(words)
}

// Actions lists the second words of the verbs that begin with a noun, such as producer.
func (t *Table) Actions(noun string) []string {
	var actions []string
	for i := range t.Commands {
		if action, found := strings.CutPrefix(t.Commands[i].Name, noun+" "); found {
			actions = append(actions, action)
		}
	}
	return actions
}
