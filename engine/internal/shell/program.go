package shell

import (
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Program is shell text lowered to plain data.
type Program struct {
	sim.Frozen
	Statements []Statement
}

// Statement is pipelines joined by &&.
type Statement struct {
	Line       int
	Source     string
	Pipelines  []Pipeline
	Background bool
	// Refusal is set in place of the pipelines when the text could not be read. It is always the last statement,
	// because a shell runs the lines before a mistake.
	Refusal text.Message
}

// Pipeline is calls joined by |.
type Pipeline struct {
	Negated bool
	Calls   []Call
}

// Call is one command with its redirections.
type Call struct {
	Line  int
	Words []string
	Stdin Source
	// Stdout and Stderr say where each stream ends up, after every redirection.
	Stdout, Stderr Target
	// Opens lists the files that the redirections create or empty before the command starts.
	Opens []Target
}

// Source is where standard input comes from.
type Source struct {
	Kind sourceKind
	// Text is a file's name, or a here-document's body.
	Text string
}

type sourceKind uint8

const (
	inherited sourceKind = iota
	fromFile
	fromText
)

// Target is where a stream goes.
type Target struct {
	Kind   targetKind
	File   string
	Append bool
}

type targetKind uint8

const (
	// toStdout is the next command of the pipeline, if there is one.
	toStdout targetKind = iota
	toStderr
	toFile
	toNowhere
)
