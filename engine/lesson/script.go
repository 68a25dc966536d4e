package lesson

import (
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/shell"
)

// Script is commands, cut into the moves that a learner would make one after another.
type Script []Move

// Move is one line of a script, with its continuations and here-documents.
type Move struct {
	Line int
	Text string
}

// splitScript reads a script that starts at a line of its file. A syntax error shows when its move is made.
func splitScript(source string, firstLine int) (script Script) {
	lines := strings.Split(source, "\n")
	var starts []int
	for _, statement := range shell.Parse(source).Statements {
		if len(starts) == 0 || starts[len(starts)-1] < statement.Line-1 {
			starts = append(starts, statement.Line-1)
		}
	}
	if len(starts) == 0 {
		starts = []int{0}
	}
	for i, start := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		for end > start && isRemark(lines[end-1]) {
			end--
		}
		if end > start {
			script = append(script, Move{Line: firstLine + start, Text: strings.Join(lines[start:end], "\n")})
		}
	}
	return script
}

func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func (m Move) verb() string { return strings.Fields(m.Text)[0] }

// Waits reports that the move is no action of the learner's: it only lets time pass, or looks.
func (m Move) Waits() bool {
	verb := m.verb()
	return verb == "wait" || verb == "sleep" || verb == "expect"
}

func (s Script) startsAfresh() bool { return len(s) > 0 && s[0].verb() == "cluster" }

// failure places the failure of a move in the lesson's file.
func (m Move) failure(outcome engine.Outcome) *Problem {
	if outcome.OK {
		return nil
	}
	return &Problem{Line: m.Line + max(outcome.Line, 1) - 1, Cause: outcome.Cause}
}
