// Package text turns messages into words of the learner's language. The engine reports a Message (an id and
// values); a Catalog, read from plain text files, words it. Kafka's own output never passes through here.
package text

import "time"

// Message names a sentence of the catalogue and carries the values that fill it. It is also an error, in English.
type Message struct {
	ID   string
	Args []Arg
}

// Arg is one named value of a message.
type Arg struct {
	Name   string
	Kind   ArgKind
	Text   string
	Number int64
	Nested []Message
}

// ArgKind says how a value is worded.
type ArgKind uint8

// The kinds of value.
const (
	TextArg ArgKind = iota
	NumberArg
	DurationArg
	NestedArg
)

// M builds a message.
func M(id string, args ...Arg) Message { return Message{ID: id, Args: args} }

// S is a value that is shown as it is and never read as markup.
func S(name, value string) Arg { return Arg{Name: name, Text: value} }

// N is a whole number, which can also choose a plural form.
func N[T ~int | ~int16 | ~int32 | ~int64](name string, value T) Arg {
	return Arg{Name: name, Kind: NumberArg, Number: int64(value)}
}

// D is a length of time in microseconds, the engine's unit.
func D[T ~int64](name string, micros T) Arg {
	return Arg{Name: name, Kind: DurationArg, Number: int64(micros)}
}

// Sub is a value that is itself worded from the catalogue. Several messages are joined with commas.
func Sub(name string, messages ...Message) Arg {
	return Arg{Name: name, Kind: NestedArg, Nested: messages}
}

// Verbatim wraps words that have no translation, such as one of Kafka's errors.
func Verbatim(words string) Message { return M("verbatim", S("words", words)) }

// Error words the message in English.
func (m Message) Error() string { return English().String(m) }

// IsZero reports whether there is no message.
func (m Message) IsZero() bool { return m.ID == "" }

func (m Message) arg(name string) (Arg, bool) {
	for _, arg := range m.Args {
		if arg.Name == name {
			return arg, true
		}
	}
	return Arg{}, false
}

var durationUnits = []struct {
	id     string
	micros int64
}{
	{"duration.days", 24 * time.Hour.Microseconds()},
	{"duration.hours", time.Hour.Microseconds()},
	{"duration.minutes", time.Minute.Microseconds()},
	{"duration.seconds", time.Second.Microseconds()},
	{"duration.milliseconds", time.Millisecond.Microseconds()},
}

// durationParts keeps the largest unit that fits and, when it is not zero, the next one. Milliseconds that
// are under a hundredth of the whole are only the network's hops, and are left out.
func durationParts(micros int64) []Message {
	for i, unit := range durationUnits {
		if micros < unit.micros {
			continue
		}
		parts := []Message{M(unit.id, N("n", micros/unit.micros))}
		if i+1 < len(durationUnits) {
			next := durationUnits[i+1]
			if rest := micros % unit.micros / next.micros; rest > 0 && (i+2 < len(durationUnits) || 100*rest*next.micros >= micros) {
				parts = append(parts, M(next.id, N("n", rest)))
			}
		}
		return parts
	}
	return []Message{M("duration.milliseconds", N("n", 0))}
}
