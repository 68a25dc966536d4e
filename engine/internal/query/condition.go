package query

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// Condition is tests of one thing, joined by "and".
type Condition []Clause

// Clause is a query with a test.
type Clause struct {
	Query
	Test, Operand string
}

// orderings say which results of a comparison each numeric test accepts.
var orderings = map[string][]int{"above": {1}, "below": {-1}, "at-least": {0, 1}, "at-most": {-1, 0}}

var testTerms = []command.Term{
	{Usage: "is V", Help: "help.test.is"}, {Usage: "not V", Help: "help.test.not"},
	{Usage: "above N", Help: "help.test.above"}, {Usage: "below N", Help: "help.test.below"},
	{Usage: "at-least N", Help: "help.test.at-least"}, {Usage: "at-most N", Help: "help.test.at-most"},
	{Usage: "contains V", Help: "help.test.contains"}, {Usage: "… and FIELD TEST", Help: "help.test.and"},
	{Usage: anyOne, Help: "help.name.any"}, {Usage: every, Help: "help.name.every"},
}

// ParseCondition reads a query followed by a test.
func ParseCondition(words []string) (Condition, error) {
	reader := wordReader{words: words}
	condition := reader.condition()
	return condition, reader.finish()
}

func (r *wordReader) condition() (condition Condition) {
	for about := r.subject(); ; r.taken++ {
		clause := Clause{Query: r.field(about)}
		if clause.Test = r.choice([]string{"is", "not", "above", "below", "at-least", "at-most", "contains"}); r.err != nil {
			return nil
		}
		choices := subjectNamed(clause.Subject).field(clause.Field).choices
		if clause.Operand = r.value("VALUE", fixed(choices)); r.err == nil {
			r.err = clause.checkOperand(choices)
		}
		condition = append(condition, clause)
		if r.err != nil || r.taken == len(r.words) || r.words[r.taken] != "and" {
			return condition
		}
	}
}

// checkOperand refuses a test that could never hold, which `wait` would only show after its timeout.
func (c *Clause) checkOperand(choices []string) error {
	if orderings[c.Test] != nil {
		if !isNumber(c.Operand) {
			return text.M("query.needs-number", text.S("test", c.Test), text.S("value", c.Operand))
		}
		return nil
	}
	if choices == nil || c.Operand == noneText {
		return nil
	}
	if index := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, c.Operand) }); index >= 0 {
		c.Operand = choices[index]
	}
	return command.CheckChoice(c.Operand, choices)
}

func (c *Clause) accepts(value Value) bool {
	switch c.Test {
	case "is":
		return value.equals(c.Operand)
	case "not":
		return !value.equals(c.Operand)
	case "contains":
		return value.contains(c.Operand)
	default:
		order, comparable := value.compare(c.Operand)
		return comparable && slices.Contains(orderings[c.Test], order)
	}
}

// Verdict is how a condition stands.
type Verdict struct {
	Holds bool
	// Clause is the first that fails, or else the last, and Value its value.
	Clause Clause
	Value  Value
	// Missing says what does not exist. Its value then counts as none.
	Missing error
	// passed counts the clauses that hold before the first that fails.
	passed int
}

// Check evaluates the condition. Among several candidates, the verdict is about one that decides the matter, or
// else about the newest of those that come closest.
func (c Condition) Check(w *world.World, cache *Cache) Verdict {
	selector := c[0].Name
	if selector != anyOne && selector != every {
		return c.checkOne(w, cache, selector)
	}
	names := subjectNamed(c[0].Subject).names(w)
	if len(names) == 0 {
		return Verdict{Clause: c[0], Value: none, Missing: text.M("query.none-yet", text.S("query", c[0].Subject+" "+selector))}
	}
	var verdict Verdict
	for _, name := range names {
		candidate := c.checkOne(w, cache, name)
		if candidate.Holds == (selector == anyOne) {
			return candidate
		}
		if candidate.passed >= verdict.passed {
			verdict = candidate
		}
	}
	return verdict
}

func (c Condition) checkOne(w *world.World, cache *Cache, name string) (verdict Verdict) {
	for _, clause := range c {
		clause.Name = name
		value, err := clause.Ask(w, cache)
		if verdict.Clause, verdict.Value = clause, value; err != nil {
			verdict.Missing = err
		}
		if verdict.Holds = clause.accepts(value); !verdict.Holds {
			break
		}
		verdict.passed++
	}
	return verdict
}

// Mismatch says what was wanted and what was found.
func (v *Verdict) Mismatch() text.Message {
	return text.M("query.mismatch", text.S("query", v.Clause.String()),
		text.S("test", v.Clause.Test+" "+v.Clause.Operand), text.S("value", v.Value.Short()))
}
