// Package command is the contract between the shell and what it runs: built-ins, the sandbox's verbs and Kafka's
// tools. It holds a command's table entry, its flags and its streams. Reading lines and scheduling are the shell's job.
package command

import "kafkasandbox/engine/text"

// Kind says whose command it is.
type Kind uint8

// The kinds, in the order in which help lists them.
const (
	Verb Kind = iota
	Question
	Tool
	Builtin
)

// Command is one entry of the table: its usage beside its behaviour. Help, completion and the reference page are
// all made from it. The table is not part of the world's state.
type Command struct {
	// Name is one word, or two for a verb: "kafka-topics", "producer send".
	Name string
	Kind Kind
	// Help is the catalogue id of one sentence that says what it does.
	Help string
	// Example is a whole line that works on a fresh cluster with a topic named orders.
	Example  string
	Operands []Operand
	Flags    []Flag
	// Terms are further words that help explains, such as the fields of a query.
	Terms []Term
	// Raw makes every word an operand, even one that starts with a hyphen.
	Raw bool
	// RunsClock marks a verb that lets time pass until it is done. Every tool does.
	RunsClock bool
	// Start checks the arguments and acts. It returns nil if that was all, or else the state of the running
	// command, whose first Step follows at once. When it returns an error it must have changed nothing.
	Start func(ctx *Context, args *Args) (Running, error)
	// Misused, if set, is called in place of Start when the words do not fit Flags and Operands, so that a tool can
	// first print what Kafka's own would. It returns the command's error.
	Misused func(ctx *Context, misuse *Misuse) error
}

// Running is a command that has not ended. It is a pointer to plain data, because it is copied with the world: it
// holds no closure, and names actors by id.
type Running interface {
	// Step is called after each instant in which the world changed, when its input grew or ended, and at the time
	// it gave to WakeAt. It must be cheap, and harmless when nothing that concerns it has happened.
	Step(ctx *Context) (done bool, err error)
	// Interrupt is Ctrl-C. The command tidies up at once (an actor may be left to finish closing by itself), may
	// print, and is not stepped again. It is not called when `cluster` replaces the whole world.
	Interrupt(ctx *Context)
}

// NothingToTidy is embedded by a running command that only waits.
type NothingToTidy struct{}

// Interrupt does nothing.
func (NothingToTidy) Interrupt(*Context) {}

// Term is a word with the catalogue id of its explanation.
type Term struct{ Usage, Help string }

// Failure ends a command that has already printed its own complaint, as Kafka's tools do. Any other error is shown
// by the shell, in the learner's language if it is a text.Message, and gives status 1.
type Failure struct {
	Status int
	// Cause is shown beside a button, and after FILE:LINE when a script stops.
	Cause text.Message
}

func (f Failure) Error() string { return f.Cause.Error() }

// Failed is a Failure with status 1.
func Failed(cause error) error { return Failure{Status: 1, Cause: text.Of(cause)} }

// Operand is a word that is not a flag.
type Operand struct {
	// Name is the placeholder in the usage line: "NAME".
	Name      string
	Completes Completion
	Choices   []string
	Optional  bool
	// Repeats takes all the remaining words.
	Repeats bool
}

// Flag is one option.
type Flag struct {
	// Name has no hyphens in front. Aliases are other spellings, such as deprecated ones, that mean the same.
	Name    string
	Aliases []string
	// Value is the placeholder of its value ("N", "TOPIC"), or "" for a switch.
	Value string
	// Help is the catalogue id of one sentence.
	Help      string
	Completes Completion
	// Choices are offered by completion. Args.Choice enforces them.
	Choices []string
	// OptionalValue takes the next word as its value only if that is not a flag.
	OptionalValue bool
	// Repeats allows it more than once.
	Repeats bool
	// Hidden keeps it out of help and completion.
	Hidden bool
	// NotModelled is a real flag of Kafka's that the sandbox refuses, saying so.
	NotModelled bool
}

// Completion names what a value is chosen from.
type Completion uint8

// What a value can complete to.
const (
	Nothing Completion = iota
	Topics
	Partitions
	Groups
	Brokers
	Producers
	Consumers
	// Endpoints are the ends of a network link.
	Endpoints
	Files
	Commands
	Queries
	Conditions
	BrokerSettings
	TopicSettings
	ProducerSettings
	ConsumerSettings
	// StateKeys are whatever a handler chooses, so nothing is offered.
	StateKeys
)
