package main

import (
	"fmt"

	"kafkasandbox/engine"
	"kafkasandbox/engine/save"
)

// runSave replays a save to where it opens, and prints what its terminals showed and its scripts printed.
func runSave(in *invocation, name, content string) (_ *engine.Sandbox, status int) {
	saved, err := save.Parse(content)
	if err != nil {
		return nil, in.failed(fmt.Errorf("%s: %w", name, err))
	}
	trip := engine.Open(saved.History)
	printed := transcript{out: in, sandbox: trip.Sandbox, shown: map[engine.TerminalID]int64{}}
	for done := false; !done; {
		done = trip.Continue(1) // One input at a time, since a script's output is kept only until the next starts.
		printed.follow(done)
	}
	if problem := trip.Problem(); problem != nil {
		return nil, in.failed(fmt.Errorf("%s: %w", name, problem))
	}
	return trip.Sandbox, 0
}

// transcript prints a session as it goes.
type transcript struct {
	out     *invocation
	sandbox *engine.Sandbox
	// shown is how many lines of each terminal have been printed, and script the last script that was.
	shown  map[engine.TerminalID]int64
	script engine.RunID
}

func (t *transcript) follow(ended bool) {
	for _, id := range t.sandbox.Terminals() {
		state := t.sandbox.Terminal(id)
		whole := state.Lines
		if !ended && (state.Busy || t.sandbox.NeedsClock()) {
			whole-- // A running command may yet add to its last line.
		}
		if whole <= t.shown[id] {
			continue
		}
		for _, line := range t.sandbox.Scrollback(id, int(state.Lines-t.shown[id])) {
			if line.Number > t.shown[id] && line.Number <= whole {
				t.print(line)
			}
		}
		t.shown[id] = whole
	}
	if run := t.sandbox.LastScript(); run != t.script {
		if outcome := t.sandbox.Outcome(run); outcome.Done {
			t.script = run
			say(t.out.stdout, outcome.Output())
			say(t.out.stderr, outcome.Stderr)
		}
	}
}

func (t *transcript) print(line engine.TerminalLine) {
	stream, words := t.out.stdout, line.Prompt+line.Text
	if !line.Message.IsZero() {
		words += line.Message.Error()
	}
	if line.Kind == engine.ErrorOutputLine {
		stream = t.out.stderr
	}
	say(stream, words+"\n")
}
