package engine

import (
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/shell"
)

// Condition is a query with a test, in the words of `expect`.
type Condition struct {
	clauses query.Condition
	words   string
}

// ParseCondition reads words such as "group billing lag is 0".
func ParseCondition(words string) (Condition, error) {
	split, err := splitQuestion(words)
	if err != nil {
		return Condition{}, err
	}
	clauses, err := query.ParseCondition(split)
	return Condition{clauses: clauses, words: words}, err
}

func (c Condition) String() string { return c.words }

// Check says whether a condition holds now, and the value that it found, cut short if it is a long list. What does
// not exist has the value "-".
func (s *Sandbox) Check(c Condition) (value string, holds bool) {
	verdict := c.clauses.Check(s.world(), &s.cache)
	return verdict.Value.Short(), verdict.Holds
}

// Ask answers a query as `show` does.
func (s *Sandbox) Ask(words string) (string, error) {
	split, err := splitQuestion(words)
	if err != nil {
		return "", err
	}
	parsed, err := query.Parse(split)
	if err != nil {
		return "", err
	}
	value, err := parsed.Ask(s.world(), &s.cache)
	return value.String(), err
}

func splitQuestion(words string) ([]string, error) {
	split, err := shell.Words("show " + words)
	if err != nil {
		return nil, err
	}
	return split[1:], nil
}
