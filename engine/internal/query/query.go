// Package query answers questions about the world, in the words of show, expect, wait and lesson goals. It may see
// what no actor does, and changes nothing.
package query

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// These stand in for a name, so that a goal need not know what the learner called something.
const (
	newest = "@newest"
	anyOne = "@any"
	every  = "@every"
)

// Query asks for one field of one thing.
type Query struct {
	Subject, Name string
	Field         string
	// Argument is the partition or the setting that some fields need.
	Argument string
}

// subject is a kind of thing that can be asked about.
type subject struct {
	word string
	// placeholder stands for its name in help, and is empty for the cluster, which has none.
	placeholder string
	names       func(*world.World) []string
	find        func(w *world.World, name string) error
	fields      []field
}

type field struct {
	word string
	help string
	// argument is what follows the field's word: nothing, a partition or a setting.
	argument command.Completion
	// choices are the values that it can have, if they are few.
	choices []string
	read    func(*asked) Value
}

// asked is one reading of a query whose subject exists.
type asked struct {
	*world.World
	cache          *Cache
	name, argument string
}

var subjects = []*subject{
	&topicSubject, &partitionSubject, &groupSubject, &consumerSubject, &producerSubject, &brokerSubject, &clusterSubject,
	&comparisonSubject, &variantSubject,
}

func subjectNamed(word string) *subject {
	for _, each := range subjects {
		if each.word == word {
			return each
		}
	}
	return nil
}

func subjectWords() (words []string) {
	for _, each := range subjects {
		words = append(words, each.word)
	}
	return words
}

func (s *subject) field(word string) *field {
	if index := slices.IndexFunc(s.fields, func(f field) bool { return f.word == word }); index >= 0 {
		return &s.fields[index]
	}
	return nil
}

func (s *subject) fieldWords() (words []string) {
	for i := range s.fields {
		words = append(words, s.fields[i].word)
	}
	return words
}

func (q Query) String() string {
	return strings.Join(slices.DeleteFunc([]string{q.Subject, q.Name, q.Field, q.Argument}, func(s string) bool { return s == "" }), " ")
}

// Parse reads a whole query.
func Parse(words []string) (Query, error) {
	reader := wordReader{words: words}
	query := reader.field(reader.subject())
	if reader.err == nil && (query.Name == anyOne || query.Name == every) {
		return query, text.M("query.needs-test", text.S("name", query.Name))
	}
	return query, reader.finish()
}

// Ask returns the query's value, or an error if it names something that does not exist.
func (q Query) Ask(w *world.World, cache *Cache) (Value, error) {
	subject, name := subjectNamed(q.Subject), q.Name
	if name == newest {
		names := subject.names(w)
		if len(names) == 0 {
			return none, text.M("query.none-yet", text.S("query", q.Subject+" "+name))
		}
		name = names[len(names)-1]
	}
	if subject.find != nil {
		if err := subject.find(w, name); err != nil {
			return none, err
		}
	}
	field := subject.field(q.Field)
	if field.argument == command.Partitions {
		if _, err := FindPartition(w, q.Argument); err != nil {
			return none, err
		}
	}
	return field.read(&asked{World: w, cache: cache, name: name, argument: q.Argument}), nil
}
