package lesson

import (
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/sim"
)

const (
	// maxWorkBytes keeps progress small. A step solved with more input, such as a large file, keeps no work.
	maxWorkBytes = 32 << 10
	// inputBytes is about what an input takes beside its text.
	inputBytes = 50
	// maxReplayEvents keeps one learner's file from holding up those of the class.
	maxReplayEvents = 10_000_000
)

// Work is how a step was solved: the part of the journal that follows the lesson's own world at the start of step From.
type Work struct {
	From   int     `json:"from"`
	Inputs []Input `json:"inputs"`
	// First is the index of the step's own first input. Began and Ended are elapsed times.
	First int           `json:"first"`
	Began time.Duration `json:"began"`
	Ended time.Duration `json:"ended"`
}

// Input is an entry of the journal, at its elapsed time.
type Input struct {
	At       time.Duration     `json:"at"`
	Kind     journal.Kind      `json:"kind"`
	Terminal engine.TerminalID `json:"terminal,omitempty"`
	Run      engine.RunID      `json:"run,omitempty"`
	Name     string            `json:"name,omitempty"`
	Text     string            `json:"text,omitempty"`
}

// mark is a place in a sandbox's journal at which a step began.
type mark struct {
	step, entries int
	elapsed       time.Duration
}

func markOf(step int, sandbox *engine.Sandbox) mark {
	return mark{step, len(sandbox.Journal().Entries), sandbox.Elapsed()}
}

// workSince is nil if the work is too large, or the sandbox no longer goes back to the marks.
func workSince(origin, began mark, sandbox *engine.Sandbox) *Work {
	entries := sandbox.Journal().Entries
	if len(entries) < began.entries {
		return nil
	}
	work := &Work{From: origin.step, First: began.entries - origin.entries, Began: began.elapsed, Ended: sandbox.Elapsed()}
	size, at := 0, sim.Duration(0)
	for i, entry := range entries {
		if at += entry.After; i < origin.entries {
			continue
		}
		if size += inputBytes + len(entry.Text); size > maxWorkBytes {
			return nil
		}
		work.Inputs = append(work.Inputs, Input{time.Duration(at) * time.Microsecond, entry.Kind, entry.Terminal, entry.Run, entry.Name, entry.Text})
	}
	return work
}

// verifier replays learners' work on one lesson.
type verifier struct {
	worker *Worker
	lesson *Lesson
	// starts are the lesson's own worlds, which a whole class shares.
	starts []*engine.Sandbox
}

func (w *Worker) verifier(lesson *Lesson) *verifier {
	return &verifier{w, lesson, make([]*engine.Sandbox, len(lesson.Steps))}
}

// verify replays the work on a step, and reports whether it meets the goals.
func (v *verifier) verify(step int, work *Work) bool {
	if work == nil || work.From < 0 || work.From > step || work.First < 0 || work.First > len(work.Inputs) {
		return false
	}
	if v.starts[work.From] == nil {
		start, problem := v.worker.ownWorld(v.lesson, work.From)
		if problem != nil {
			return false
		}
		v.starts[work.From] = start
	}
	sandbox := v.worker.copy(v.starts[work.From])
	mostEvents := sandbox.Events() + maxReplayEvents
	if !v.worker.replay(sandbox, work.Inputs[:work.First], work.Began, mostEvents) {
		return false
	}
	attempt := v.worker.watch(&v.lesson.Steps[step], sandbox)
	v.worker.replay(sandbox, work.Inputs[work.First:], work.Ended, mostEvents) // What follows the last goal does not matter.
	return attempt.allMet()
}

func (w *Worker) replay(sandbox *engine.Sandbox, inputs []Input, until time.Duration, mostEvents int) bool {
	for _, in := range inputs {
		entry := journal.Entry{Kind: in.Kind, Terminal: in.Terminal, Run: in.Run, Name: in.Name, Text: in.Text}
		if w.spend(callCost); !w.advance(sandbox, in.At.Truncate(time.Microsecond)-sandbox.Elapsed(), mostEvents) || sandbox.Redo(entry) != nil {
			return false
		}
	}
	return w.advance(sandbox, until.Truncate(time.Microsecond)-sandbox.Elapsed(), mostEvents)
}
