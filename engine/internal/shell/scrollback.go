package shell

import (
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// What a terminal keeps.
const (
	KeptLines    = 5000
	MaxLineBytes = 4000
)

// LineKind says who wrote a line.
type LineKind uint8

// The kinds of line.
const (
	// CommandLine was typed at the shell's prompt, or built by a button.
	CommandLine LineKind = iota
	// InputLine was typed to a running command.
	InputLine
	OutputLine
	ErrorOutputLine
)

// Line is one line of a terminal.
type Line struct {
	// Number counts the terminal's lines from 1.
	Number int64
	Kind   LineKind
	Prompt string
	// Text ends in … if it was too long to keep.
	Text string
	// Message stands in place of Text when the words are the sandbox's own, to be shown in the learner's language.
	Message text.Message
}

// Scrollback is a terminal's latest lines.
type Scrollback struct {
	// Dropped counts the lines since the last `clear` that no longer fit.
	Dropped int64

	lines sim.AppendOnly[Line]
	ended int64
	// open is output that has no line break yet.
	open Line
}

// Total counts every line ever shown.
func (s *Scrollback) Total() int64 { return max(s.ended, s.open.Number) }

// Last copies up to n of the latest lines.
func (s *Scrollback) Last(n int) []Line {
	lines := append([]Line(nil), s.lines[len(s.lines)-min(max(n, 0), len(s.lines)):]...)
	if s.open.Number != 0 && n > 0 {
		lines = append(lines, s.open)
	}
	return lines[max(0, len(lines)-max(n, 0)):]
}

func (s *Scrollback) add(line Line) {
	s.endOpenLine()
	s.ended++
	line.Number, line.Text = s.ended, shortened(line.Text)
	if s.lines = append(s.lines, line); len(s.lines) > KeptLines {
		s.lines = s.lines[1:]
		s.Dropped++
	}
}

func (s *Scrollback) endOpenLine() {
	if open := s.open; open.Number != 0 {
		s.open = Line{}
		s.add(open)
	}
}

func (s *Scrollback) write(kind LineKind, output string) {
	if s.open.Kind != kind {
		s.endOpenLine()
	}
	for part := range strings.Lines(output) {
		part, ends := strings.CutSuffix(part, "\n")
		s.open = Line{Number: s.ended + 1, Kind: kind, Text: shortened(s.open.Text + part)}
		if ends {
			s.open.Text = strings.TrimSuffix(s.open.Text, "\r")
			s.endOpenLine()
		}
	}
}

func (s *Scrollback) clear() {
	s.endOpenLine()
	s.lines, s.Dropped = nil, 0
}

func shortened(line string) string {
	if len(line) <= MaxLineBytes {
		return line
	}
	return strings.ToValidUTF8(line[:MaxLineBytes-len("…")], "") + "…"
}
