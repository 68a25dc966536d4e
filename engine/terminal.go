package engine

import (
	"slices"

	"kafkasandbox/engine/internal/completion"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
)

type (
	// TerminalID names a terminal.
	TerminalID = shell.TerminalID
	// TerminalLine is one line of scrollback.
	TerminalLine = shell.Line
	// LineKind says who wrote a line.
	LineKind = shell.LineKind
	// Completion is the ways in which the word at the cursor can go on.
	Completion = completion.Completion
	// Candidate is one of them.
	Candidate = completion.Candidate
)

// FirstTerminal is open from the start.
const FirstTerminal TerminalID = 1

// The kinds of line.
const (
	CommandLine     = shell.CommandLine
	InputLine       = shell.InputLine
	OutputLine      = shell.OutputLine
	ErrorOutputLine = shell.ErrorOutputLine
)

// Terminal is what a terminal is doing.
type Terminal struct {
	ID TerminalID
	shell.Status
	// Lines counts the lines ever shown, and Dropped those that no longer fit.
	Lines, Dropped int64
}

// OpenTerminal adds a terminal.
func (s *Sandbox) OpenTerminal() (TerminalID, error) {
	result, err := s.apply(journal.Entry{Kind: journal.OpenTerminal})
	return result.Terminal, err
}

// CloseTerminal ends what runs in a terminal and removes it, unless it is the last.
func (s *Sandbox) CloseTerminal(id TerminalID) { s.toTerminal(journal.CloseTerminal, id, "") }

// Enter types a line, or a pasted block of lines. They go to the running command if it reads the terminal, and
// otherwise wait until it has ended.
func (s *Sandbox) Enter(id TerminalID, lines string) { s.toTerminal(journal.Typed, id, lines) }

// Interrupt is Ctrl-C. With nothing typed to stop, it ends the terminal's background jobs and buttons.
func (s *Sandbox) Interrupt(id TerminalID) { s.toTerminal(journal.Interrupt, id, "") }

// EndInput is Ctrl-D.
func (s *Sandbox) EndInput(id TerminalID) { s.toTerminal(journal.EndInput, id, "") }

func (s *Sandbox) toTerminal(kind journal.Kind, id TerminalID, lines string) {
	_, _ = s.apply(journal.Entry{Kind: kind, Terminal: id, Text: lines}) // A closed terminal takes no input.
}

// Terminals lists the open terminals.
func (s *Sandbox) Terminals() []TerminalID {
	var ids []TerminalID
	for _, terminal := range s.shell.Terminals() {
		ids = append(ids, terminal.ID)
	}
	return ids
}

// Terminal says what a terminal is doing. It is zero for one that is not open.
func (s *Sandbox) Terminal(id TerminalID) Terminal {
	terminal := s.shell.Terminal(id)
	if terminal == nil {
		return Terminal{}
	}
	return Terminal{ID: id, Status: s.shell.Status(terminal), Lines: terminal.Total(), Dropped: terminal.Dropped}
}

// Scrollback copies a terminal's last lines.
func (s *Sandbox) Scrollback(id TerminalID, last int) []TerminalLine {
	if terminal := s.shell.Terminal(id); terminal != nil {
		return terminal.Last(last)
	}
	return nil
}

// History lists the statements that were typed in a terminal or built by buttons, oldest first.
func (s *Sandbox) History(id TerminalID) []string {
	if terminal := s.shell.Terminal(id); terminal != nil {
		return slices.Clone(terminal.History)
	}
	return nil
}

// Complete says how the text before the cursor can go on.
func (s *Sandbox) Complete(beforeCursor string) Completion {
	return completion.Complete(&s.shell, beforeCursor)
}
