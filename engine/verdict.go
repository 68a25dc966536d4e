package engine

// Verdict is how a condition stands, in enough detail to say what is still missing.
type Verdict struct {
	Holds bool
	// Field is that of the first test that fails, or else of the last, and Value is what it found.
	Field, Value string
	// Last reports that no test comes after it.
	Last bool
}

// Judge is Check with the test that decided.
func (s *Sandbox) Judge(c Condition) Verdict {
	verdict := c.clauses.Check(s.world(), &s.cache)
	decided, last := verdict.Clause, c.clauses[len(c.clauses)-1]
	last.Name = decided.Name // A selector such as @any has become a name.
	field := decided.Field
	if decided.Argument != "" {
		field += " " + decided.Argument
	}
	return Verdict{Holds: verdict.Holds, Field: field, Value: verdict.Value.Short(), Last: decided == last}
}

// LastTest is the condition without the tests before its last.
func (c Condition) LastTest() Condition {
	c.clauses = c.clauses[len(c.clauses)-1:]
	return c
}
