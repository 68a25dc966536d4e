package lesson

import (
	"iter"
	"time"

	"kafkasandbox/engine"
)

const (
	// slice is how many events are simulated between two chances to pause.
	slice = 4000
	// callCost and copyCost are what a call into a sandbox and a copy of one take, counted in events.
	callCost, copyCost = 20, slice
)

// Worker runs the simulations behind a check, a set-up or a replay. Inside a job it pauses them whenever a budget is
// spent, so that a page stays alive. Outside one, and when it is nil, it runs them straight through.
type Worker struct {
	resume func() (struct{}, bool)
	stop   func()
	pause  func(struct{}) bool
	// inside is set while the job has the thread.
	inside bool
	budget int
}

// cancelled unwinds a job that will not be continued.
type cancelled struct{}

// Begin drops the present job and takes another, which Continue runs.
func (w *Worker) Begin(job func()) {
	w.Cancel()
	w.resume, w.stop = iter.Pull(func(pause func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (cancelled{}) {
				panic(cause)
			}
		}()
		w.pause = pause
		job()
	})
}

// Continue works for about a budget of events, and reports whether the job has ended.
func (w *Worker) Continue(budget int) (done bool) {
	if w.Busy() {
		w.budget, w.inside = budget, true
		_, paused := w.resume()
		if w.inside = false; !paused {
			*w = Worker{}
		}
	}
	return !w.Busy()
}

// Busy reports that a job has begun and not ended.
func (w *Worker) Busy() bool { return w.resume != nil }

// Cancel drops the job where it stands.
func (w *Worker) Cancel() {
	if w.Busy() {
		w.stop()
		*w = Worker{}
	}
}

func (w *Worker) spend(events int) {
	if w == nil || !w.inside {
		return
	}
	if w.budget -= events; w.budget <= 0 && !w.pause(struct{}{}) {
		panic(cancelled{})
	}
}

// advance lets time pass, and reports whether all of it did before the sandbox had simulated limit events in all.
func (w *Worker) advance(sandbox *engine.Sandbox, d time.Duration, limit int) bool {
	for until := sandbox.Elapsed() + d; sandbox.Elapsed() < until; {
		before := sandbox.Events()
		moved := sandbox.Advance(until-sandbox.Elapsed(), slice)
		spent := sandbox.Events() - before
		if w.spend(callCost + spent); sandbox.Events() > limit || moved == 0 && spent == 0 {
			return false
		}
	}
	return true
}

// wait lets time pass, for as much work as a script may take.
func (w *Worker) wait(sandbox *engine.Sandbox, d time.Duration) bool {
	return w.advance(sandbox, d, sandbox.Events()+engine.MaxScriptEvents)
}

// finish runs a script or a button's line to its end.
func (w *Worker) finish(sandbox *engine.Sandbox, run engine.RunID) engine.Outcome {
	for done := false; !done; {
		before := sandbox.Events()
		done = sandbox.Continue(run, slice)
		w.spend(callCost + sandbox.Events() - before)
	}
	return sandbox.Outcome(run)
}

func (w *Worker) run(sandbox *engine.Sandbox, name, script string) engine.Outcome {
	return w.finish(sandbox, sandbox.Start(name, script))
}

func (w *Worker) copy(sandbox *engine.Sandbox) *engine.Sandbox {
	w.spend(copyCost)
	return sandbox.Copy()
}
