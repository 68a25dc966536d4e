// Package fact holds what the engine reports: typed facts, each with its cause. Wording them is the catalogue's
// job, under the id fact.KIND or fact.KIND.CAUSE. Each subject declares its kinds in a file of its own.
package fact

import "kafkasandbox/engine/text"

// Kind says what happened.
type Kind string

// Cause says why.
type Cause string

// Level says how much a learner should care.
type Level uint8

// The levels.
const (
	// Notice is worth telling, and Step stops at it.
	Notice Level = iota
	// Warning is a loss, a repeat, a stall or a refusal.
	Warning
	// Routine happens all the time (a commit, an append). Step stops at it, but it is kept apart so that it
	// cannot push the others out of the list.
	Routine
)

// Fact is one thing that happened. A kind uses only the fields that it needs.
type Fact struct {
	// At is microseconds since the Unix epoch, and Number counts facts from 1. Both are set when it is reported.
	At     int64
	Number int64
	Kind   Kind
	Cause  Cause
	Level  Level

	Group     string
	Client    string
	Topic     string
	Partition int32
	Broker    int32
	// From and To are the first and the last offset concerned.
	From, To int64
	Count    int64
	// Duration is in microseconds.
	Duration int64
	// Error is Kafka's name for what went wrong.
	Error string
	// More holds values that have no field.
	More []text.Arg
}

// Message is the fact's sentence, with every field as a value under its name in lower case.
func (f *Fact) Message() text.Message {
	id := "fact." + string(f.Kind)
	if f.Cause != "" {
		id += "." + string(f.Cause)
	}
	return text.M(id, append([]text.Arg{
		text.S("group", f.Group), text.S("client", f.Client), text.S("topic", f.Topic),
		text.N("partition", f.Partition), text.N("broker", f.Broker),
		text.N("from", f.From), text.N("to", f.To), text.Sub("offsets", f.offsets()),
		text.N("count", f.Count), text.D("duration", f.Duration), text.S("error", f.Error),
	}, f.More...)...)
}

func (f *Fact) offsets() text.Message {
	if f.From == f.To {
		return text.M("offsets.one", text.N("from", f.From))
	}
	return text.M("offsets.range", text.N("from", f.From), text.N("to", f.To))
}
