package query

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// wordReader takes a query's words in turn, and keeps the first error.
type wordReader struct {
	words []string
	taken int
	err   error
	// offers lists what could stand where the words ran out, for completion.
	offers func(*world.World) []string
}

func fixed(words []string) func(*world.World) []string {
	return func(*world.World) []string { return words }
}

// next takes a word, or notes that it is missing.
func (r *wordReader) next(missing func() text.Message, offers func(*world.World) []string) string {
	if r.err != nil {
		return ""
	}
	if r.taken == len(r.words) {
		r.err, r.offers = missing(), offers
		return ""
	}
	r.taken++
	return r.words[r.taken-1]
}

func (r *wordReader) value(placeholder string, offers func(*world.World) []string) string {
	return r.next(func() text.Message { return r.incomplete(placeholder) }, offers)
}

func (r *wordReader) incomplete(expected string) text.Message {
	return text.M("query.incomplete", text.S("query", strings.Join(append(slices.Clone(r.words), "…"), " ")), text.S("expected", expected))
}

func (r *wordReader) choice(choices []string) string {
	word := r.value(strings.Join(choices, ", "), fixed(choices))
	if r.err == nil {
		r.err = command.CheckChoice(word, choices)
	}
	return word
}

func (r *wordReader) finish() error {
	if r.err == nil && r.taken < len(r.words) {
		return text.M("query.extra", text.S("word", r.words[r.taken]))
	}
	return r.err
}

func (r *wordReader) subject() Query {
	query := Query{Subject: r.choice(subjectWords())}
	if subject := subjectNamed(query.Subject); r.err == nil && subject.placeholder != "" {
		query.Name = r.value(subject.placeholder, subject.names)
		if selectors := []string{newest, anyOne, every}; r.err == nil && subject != &partitionSubject && strings.HasPrefix(query.Name, "@") {
			r.err = command.CheckChoice(query.Name, selectors)
		} else if r.err == nil && subject == &partitionSubject && !slices.Contains(selectors, query.Name) {
			_, r.err = ParsePartition(query.Name)
		}
	}
	return query
}

func (r *wordReader) field(query Query) Query {
	if r.err != nil {
		return query
	}
	subject := subjectNamed(query.Subject)
	if query.Field = r.choice(subject.fieldWords()); r.err != nil {
		return query
	}
	switch argument := subject.field(query.Field).argument; argument {
	case command.Nothing:
	case command.StateKeys:
		query.Argument = r.value("KEY", fixed(nil))
	case command.Partitions:
		if query.Argument = r.value("T-P", Partitions); r.err == nil {
			_, r.err = ParsePartition(query.Argument)
		}
	default:
		names := settingNames(ScopeOf(argument))
		if query.Argument = r.value("SETTING", fixed(names)); r.err == nil && !slices.Contains(names, query.Argument) {
			r.err = text.Suggest(text.M("query.no-setting", text.S("name", query.Argument)), query.Argument, names)
		}
	}
	return query
}

// Offers lists the words that can follow the beginning of a query, or of a condition.
func Offers(w *world.World, words []string, condition bool) []string {
	reader := wordReader{words: words}
	if condition {
		reader.condition()
	} else {
		reader.field(reader.subject())
	}
	if reader.offers == nil {
		return nil
	}
	return reader.offers(w)
}
