package command

import (
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Args is a parsed command line. Its typed readers keep the first error for Err, so that a command reads all its
// values and then checks once. It is not plain data: a running command copies out what it needs.
type Args struct {
	// Given lists the flags in the order typed.
	Given     []Given
	Operands  []string
	WantsHelp bool

	command *Command
	err     error
}

// Given is one flag as typed. Name is its main spelling.
type Given struct{ Name, Spelling, Value string }

// Lookup returns a flag's last value.
func (a *Args) Lookup(name string) (value string, given bool) {
	for _, flag := range slices.Backward(a.Given) {
		if flag.Name == name {
			return flag.Value, true
		}
	}
	return "", false
}

// Has reports whether a flag was given.
func (a *Args) Has(name string) bool {
	_, given := a.Lookup(name)
	return given
}

// Text is a flag's value, or the fallback.
func (a *Args) Text(name, fallback string) string {
	if value, given := a.Lookup(name); given {
		return value
	}
	return fallback
}

// All lists the values of a repeated flag.
func (a *Args) All(name string) []string {
	var values []string
	for _, flag := range a.Given {
		if flag.Name == name {
			values = append(values, flag.Value)
		}
	}
	return values
}

// Int is a flag's value as a whole number from low to high, or the fallback.
func (a *Args) Int(name string, fallback, low, high int64) int64 {
	return Read(a, name, fallback, func(value string) (int64, error) { return ParseInt(value, low, high) })
}

// Duration is a flag's value as a length of time that is not negative, or the fallback.
func (a *Args) Duration(name string, fallback sim.Duration) sim.Duration {
	return Read(a, name, fallback, ParseDuration)
}

// Choice is a flag's value, which must be one of its Choices, or the fallback.
func (a *Args) Choice(name, fallback string) string {
	return Read(a, name, fallback, func(value string) (string, error) {
		return value, CheckChoice(value, a.command.Flag(name).Choices)
	})
}

// Read is a flag's value as parse reads it, or the fallback. An error is kept for Err, with the flag's name.
func Read[T any](a *Args, name string, fallback T, parse func(string) (T, error)) T {
	value, given := a.Lookup(name)
	if !given {
		return fallback
	}
	parsed, err := parse(value)
	if err != nil {
		a.Fail(text.M("flag.bad-value", text.S("flag", "--"+name), text.Sub("problem", text.Of(err))))
		return fallback
	}
	return parsed
}

// Require notes an error unless each flag was given.
func (a *Args) Require(names ...string) {
	for _, name := range names {
		if !a.Has(name) {
			a.Fail(text.M("flag.required", text.S("command", a.command.Name), text.S("flag", "--"+name)))
		}
	}
}

// Exclude notes an error if the flag was given together with any of the others.
func (a *Args) Exclude(name string, others ...string) {
	for _, other := range others {
		if a.Has(name) && a.Has(other) {
			a.Fail(text.M("flag.conflict", text.S("flag", "--"+name), text.S("other", "--"+other)))
		}
	}
}

// Need notes an error if the flag was given without the other.
func (a *Args) Need(name, other string) {
	if a.Has(name) && !a.Has(other) {
		a.Fail(text.M("flag.needs-other", text.S("flag", "--"+name), text.S("other", "--"+other)))
	}
}

// Fail keeps an error unless there already is one. It ignores nil.
func (a *Args) Fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// Err is the first error that a reader met.
func (a *Args) Err() error { return a.err }

// ParseInt reads a whole number from low to high.
func ParseInt(value string, low, high int64) (int64, error) {
	number, err := strconv.ParseInt(value, 10, 64)
	if err != nil || number < low || number > high {
		return 0, text.M("value.not-number", text.S("value", value), text.N("low", low), text.N("high", high))
	}
	return number, nil
}

// CheckChoice refuses a value that is not one of the choices.
func CheckChoice(value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	problem := text.M("value.not-choice", text.S("value", value), text.S("choices", strings.Join(choices, ", ")))
	return text.Suggest(problem, value, choices)
}
