package lesson

import (
	"slices"
	"strings"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
)

// deed is one command of a session, with the lines that were typed into it while it ran.
type deed struct {
	at      time.Duration
	command string
	input   []string
}

// Capture writes a session as a set-up: its commands and files, with a sleep for each pause. Unlike a save it is meant
// to be edited, so its times are round. leftOut names the commands that fail, and the files that are not text.
func (w *Worker) Capture(kept engine.Journal) (script string, leftOut []string) {
	deeds, leftOut := w.deedsOf(kept)
	var lines []string
	trial := engine.New(engine.DefaultSeed)
	try := func(line string) bool {
		tried := w.copy(trial)
		if !w.run(tried, "setup", line).OK {
			return false
		}
		trial, lines = tried, append(lines, line)
		return true
	}
	// The time before the first command changes nothing, and a session may have waited there for hours.
	var idle time.Duration
	sleepUntil := func(at time.Duration) {
		if len(lines) == 0 {
			idle = at
		} else if pause := rounded(at - idle - trial.Elapsed()); pause > 0 {
			try("sleep " + engine.FormatDuration(pause))
		}
	}
	for _, deed := range deeds {
		if sleepUntil(deed.at); !try(deed.String()) {
			leftOut = append(leftOut, deed.command)
		}
	}
	sleepUntil(kept.End().Elapsed)
	if script = strings.Join(lines, "\n"); !splitScript(script, 1).startsAfresh() {
		script = "cluster\n" + script
	}
	return strings.TrimSpace(script), leftOut
}

func rounded(pause time.Duration) time.Duration {
	if pause < time.Second {
		return pause.Round(100 * time.Millisecond)
	}
	return pause.Round(time.Second)
}

// deedsOf plays the session again, because only that tells a typed command from a line typed into one.
func (w *Worker) deedsOf(kept engine.Journal) (deeds []*deed, binaryFiles []string) {
	replayed, latest := engine.New(kept.Seed), map[engine.TerminalID]*deed{}
	for _, entry := range kept.Entries {
		w.wait(replayed, time.Duration(entry.After)*time.Microsecond)
		next := &deed{at: replayed.Elapsed(), command: strings.TrimSpace(entry.Text)}
		switch terminal, running := replayed.Terminal(entry.Terminal), latest[entry.Terminal]; {
		case entry.Kind == journal.File:
			if content := Cleaned(entry.Text); isText(content) {
				next.command, next.input = "cat > "+engine.Quote(entry.Name), strings.Split(strings.TrimSuffix(content, "\n"), "\n")
				deeds = append(deeds, next)
			} else {
				binaryFiles = append(binaryFiles, entry.Name)
			}
		case entry.Kind == journal.Typed && running != nil && terminal.Reading:
			running.input = append(running.input, strings.Split(entry.Text, "\n")...)
		case entry.Kind == journal.Typed && running != nil && terminal.Continuing:
			running.command += "\n" + entry.Text
		case next.command != "":
			if deeds = append(deeds, next); entry.Kind == journal.Typed {
				latest[entry.Terminal] = next
			}
		}
		_ = replayed.Redo(entry) // The journal holds only what was taken.
	}
	return deeds, binaryFiles
}

func (d *deed) String() string {
	if d.input == nil {
		return d.command
	}
	end := "END"
	for slices.Contains(d.input, end) {
		end += "S"
	}
	return d.command + " <<'" + end + "'\n" + strings.Join(d.input, "\n") + "\n" + end
}

// Fenced puts a script in a code block that nothing in it can close.
func Fenced(script string) string {
	fence := "```"
	for strings.Contains(script, fence) {
		fence += fence
	}
	return fence + "sh\n" + script + "\n" + fence
}
