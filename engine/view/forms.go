package view

import "kafkasandbox/engine/text"

// Scope says what a setting belongs to.
type Scope string

// The scopes.
const (
	BrokerScope   Scope = "broker"
	TopicScope    Scope = "topic"
	ProducerScope Scope = "producer"
	ConsumerScope Scope = "consumer"
)

// Setting is a setting that the sandbox models, for a form.
type Setting struct {
	Name, Default string
	// Help is one plain sentence.
	Help text.Message
	// Choices lists every valid value, where there are only a few.
	Choices []string
}

// PreviewRows is the most rows that a Preview carries.
const PreviewRows = 5

// Preview is the top of a data file.
type Preview struct {
	Columns []string
	Rows    [][]string
	// Total counts all its rows. It is None for a large file, of which only the top is read.
	Total, Bytes int
}
