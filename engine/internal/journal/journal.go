// Package journal records every input to a session, so that a seed and the journal give the same session again. It
// is the only way in: the sandbox applies an entry, and keeps it. Running the clock between entries, and writing a
// journal as text, are left to others.
package journal

import (
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Kind says what an entry did.
type Kind string

// The kinds of entry, and the fields that each uses.
const (
	Typed         Kind = "type"      // Terminal, Text: a line for the shell or for a running command
	Interrupt     Kind = "interrupt" // Terminal
	EndInput      Kind = "end-input" // Terminal
	OpenTerminal  Kind = "open"
	CloseTerminal Kind = "close"  // Terminal
	Press         Kind = "press"  // Terminal, Text
	Script        Kind = "script" // Name, Text
	Cancel        Kind = "cancel" // Run (0 for all lines that run the clock), and in Name the limit that ended it, if one did
	File          Kind = "file"   // Name, Text
)

// Kinds lists them. They are words of a save, so none is ever renamed or removed.
var Kinds = []Kind{Typed, Interrupt, EndInput, OpenTerminal, CloseTerminal, Press, Script, Cancel, File}

// The limits that end a script.
const (
	WaitsForUser = "waits-for-user"
	Stalled      = "stalled"
	TooMuchWork  = "too-much-work"
)

// Entry is one input.
type Entry struct {
	// After is the simulated time since the entry before.
	After sim.Duration
	// Seen is a digest of what a user could see just before it, so that a later model can tell where it diverges.
	Seen       uint32
	Kind       Kind
	Terminal   shell.TerminalID
	Run        shell.RunID
	Name, Text string
	// Facts is how many facts had been reported before it. It is not saved, since replaying finds it again.
	Facts int64
}

// Same reports whether two entries are the same input after the same time.
func (e Entry) Same(other Entry) bool {
	e.Seen, e.Facts = other.Seen, other.Facts
	return e == other
}

// Log is a session's entries.
type Log struct {
	Entries sim.AppendOnly[Entry]
	// Last is the session's elapsed time at the last entry.
	Last sim.Duration
}

// Result is what applying an entry made, if anything.
type Result struct {
	Terminal shell.TerminalID
	Run      shell.RunID
}

// Apply keeps an entry, with its time and digest, and acts on it. It is kept first, and then kept is called, so that
// an input that crashes the program is on record. One that is refused changes nothing.
func (l *Log) Apply(session *shell.Shell, entry Entry, kept func()) (Result, error) {
	before, now := *l, session.Elapsed()
	entry.After, entry.Seen, entry.Facts = now-l.Last, Seen(session.State), session.World.Env.Facts.Count()
	l.Entries, l.Last = append(l.Entries, entry), now
	if kept != nil {
		kept()
	}
	result, err := act(session, &entry)
	if err != nil {
		l.Entries, l.Last = l.Entries.Truncate(len(before.Entries)), before.Last
		return result, err
	}
	session.CheckLimits()
	return result, nil
}

// Replay acts on the next entry of a longer journal, and reports whether all went as it did the first time. If not,
// the entry takes the digest of this time.
func (l *Log) Replay(session *shell.Shell, whole []Entry) (alike bool) {
	next := len(l.Entries)
	entry, seen, facts := &whole[next], Seen(session.State), session.World.Env.Facts.Count()
	alike = entry.Seen == seen || entry.Seen == Unknown
	if entry.Seen != seen || entry.Facts != facts {
		entry.Seen, entry.Facts = seen, facts
	}
	l.Entries, l.Last = sim.AppendOnly[Entry](whole).Truncate(next+1), session.Elapsed()
	_, err := act(session, entry)
	session.CheckLimits()
	return alike && err == nil
}

func act(session *shell.Shell, entry *Entry) (result Result, err error) {
	switch entry.Kind {
	case OpenTerminal:
		result.Terminal, err = session.OpenTerminal()
	case Press:
		result.Run = session.Press(entry.Terminal, entry.Text)
	case Script:
		result.Run = session.StartScript(entry.Name, entry.Text)
	case Cancel:
		if cause := limitMessage(entry.Name); entry.Run == 0 && !cause.IsZero() {
			session.FailAtLimit(cause)
		} else {
			session.Cancel(entry.Run, cause)
		}
	case File:
		err = session.AddFile(entry.Name, entry.Text)
	default:
		err = actOnTerminal(session, entry)
	}
	return result, err
}

func actOnTerminal(session *shell.Shell, entry *Entry) error {
	switch terminal := session.Terminal(entry.Terminal); {
	case terminal == nil:
		return text.M("journal.no-terminal", text.N("terminal", entry.Terminal))
	case entry.Kind == Typed:
		session.Enter(terminal, entry.Text)
	case entry.Kind == Interrupt:
		session.Interrupt(terminal)
	case entry.Kind == EndInput:
		session.EndInput(terminal)
	case entry.Kind == CloseTerminal:
		session.CloseTerminal(terminal)
	default:
		return text.M("journal.unknown-kind", text.S("kind", string(entry.Kind)))
	}
	return nil
}

func limitMessage(limit string) text.Message {
	switch limit {
	case WaitsForUser:
		return text.M("script.waits-for-user")
	case Stalled:
		return text.M("script.stalled")
	case TooMuchWork:
		return text.M("script.too-much-work")
	default:
		return text.Message{}
	}
}
