// Package completion says what can come next on a half-typed line, from the command table and the names in the
// world. Choosing among the candidates is left to the terminal.
package completion

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

const mostCandidates = 200

// Completion is the ways in which the word at the cursor can go on.
type Completion struct {
	// From is the index of the byte at which that word begins.
	From       int
	Candidates []Candidate
}

// Candidate replaces the word. Its Text is quoted for the shell, and ends in = if a value has to follow.
type Candidate struct {
	Text string
	Help text.Message
}

// Complete looks at the text before the cursor.
func Complete(session *shell.Shell, line string) Completion {
	start, from, redirected := lastCall(line)
	candidates := plain(session.FileNames())
	if !redirected {
		candidates = following(session, wordsOf(line[start:from]), line[from:])
	}
	completion := Completion{From: from}
	typed := strings.Trim(line[from:], `'"`)
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate.Text, typed) && len(completion.Candidates) < mostCandidates {
			candidate.Text = shell.Quote(candidate.Text)
			completion.Candidates = append(completion.Candidates, candidate)
		}
	}
	return completion
}

// lastCall finds where the last command and its last word begin, and whether that word follows < or >.
func lastCall(line string) (start, word int, redirected bool) {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case strings.IndexByte("|&;\n", c) >= 0:
			start, word = i+1, i+1
		case strings.IndexByte(" \t<>", c) >= 0:
			word = i + 1
		}
	}
	before := strings.TrimRight(line[:word], " \t")
	return start, word, strings.HasSuffix(before, "<") || strings.HasSuffix(before, ">")
}

func wordsOf(call string) []string {
	words, _ := shell.Words(call) // What cannot be read has no words, and so begins a command.
	return words
}

func plain(names []string) []Candidate {
	candidates := make([]Candidate, len(names))
	for i, name := range names {
		candidates[i].Text = name
	}
	return candidates
}

func following(session *shell.Shell, words []string, typed string) []Candidate {
	if names := commandNames(session.Table, words); names != nil {
		return names
	}
	entry, rest, err := session.Table.Find(words)
	if err != nil {
		return nil
	}
	var operands []string
	for i := 0; i < len(rest); i++ {
		switch flag := entry.Flag(strings.TrimLeft(rest[i], "-")); {
		case !command.IsFlag(rest[i]):
			operands = append(operands, rest[i])
		case flag == nil || flag.Value == "" || flag.OptionalValue:
		case i+1 < len(rest):
			i++
		default:
			return append(plain(flag.Choices), values(session, flag.Completes, nil)...)
		}
	}
	if last := len(entry.Operands) - 1; last >= 0 && !strings.HasPrefix(typed, "-") && (len(operands) <= last || entry.Operands[last].Repeats) {
		operand := entry.Operands[min(len(operands), last)]
		return append(plain(operand.Choices), values(session, operand.Completes, operands)...)
	}
	return flags(entry, rest)
}

// commandNames is nil once the words name a command, or cannot.
func commandNames(table *shell.Table, words []string) (candidates []Candidate) {
	var names []string
	if len(words) == 0 {
		names = table.FirstWords()
	} else if len(words) == 1 {
		names = table.Actions(words[0])
	}
	for _, name := range names {
		candidate := Candidate{Text: name}
		if entry, _, err := table.Find(append(slices.Clone(words), name)); err == nil {
			candidate.Help = text.M(entry.Help)
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

func flags(entry *command.Command, given []string) (candidates []Candidate) {
	for i := range entry.Flags {
		if flag := &entry.Flags[i]; flag.Shown() && (flag.Repeats || !slices.Contains(given, "--"+flag.Name)) {
			candidates = append(candidates, Candidate{Text: "--" + flag.Name, Help: text.M(flag.Help)})
		}
	}
	return candidates
}

var names = map[command.Completion]func(*world.World) []string{
	command.Topics: query.Topics, command.Partitions: query.Partitions, command.Groups: query.Groups, command.Brokers: query.Brokers,
	command.Producers: query.Producers, command.Consumers: query.Consumers, command.Endpoints: query.Endpoints,
}

func values(session *shell.Shell, kind command.Completion, before []string) []Candidate {
	switch kind {
	case command.Nothing:
		return nil
	case command.Files:
		return plain(session.FileNames())
	case command.Commands:
		return commandNames(session.Table, before)
	case command.Queries, command.Conditions:
		return plain(query.Offers(session.World, before, kind == command.Conditions))
	case command.BrokerSettings, command.TopicSettings, command.ProducerSettings, command.ConsumerSettings:
		var candidates []Candidate
		for _, setting := range settings.All(query.ScopeOf(kind)) {
			candidates = append(candidates, Candidate{Text: setting.Name + "=", Help: setting.Description()})
		}
		return candidates
	default:
		return plain(names[kind](session.World))
	}
}
