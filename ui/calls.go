package ui

import (
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const (
	// reportEvery is how often a long script redraws the page, which takes time from the script.
	reportEvery = 500 * time.Millisecond

	scriptNotice  = "notice-script"
	sandboxFailed = "the sandbox failed; the browser's console has the cause"
)

// call is what a program outside the page has asked for: kafkaSandbox.run, or a message.
type call struct {
	// work goes on within a budget of events, and answers when it is done.
	work func(budget int) (done bool)
	// fail answers in its place, after a panic.
	fail func()
}

// callQueue does calls in the order of their coming. While it has any, the page's own clock stands still.
type callQueue struct {
	waiting []call
	// working is set during a slice, so that a panic can be blamed on the first call.
	working bool
}

func (q *callQueue) busy() bool { return len(q.waiting) > 0 }

// enqueue starts on a call at once if it is the only one, so a short one is answered before this returns.
func (a *App) enqueue(next call) {
	if a.calls.waiting = append(a.calls.waiting, next); len(a.calls.waiting) == 1 {
		a.workOnCalls()
	}
}

func (a *App) workOnCalls() (changed bool) {
	q := &a.calls
	q.working = true
	a.spend(longSlice, func(budget int) (done bool) {
		if !a.continueSetUp(budget) {
			a.stale = a.stale || a.uptime-a.drawnAt >= reportEvery
		} else if q.waiting[0].work(budget) {
			q.waiting, a.stale = q.waiting[1:], true
		}
		return !q.busy()
	})
	if q.working = false; q.busy() {
		a.host.Yield(a.workOnCalls)
	}
	return a.stale
}

// failCall answers the call that has panicked, if one has, and goes on with the others.
func (a *App) failCall() {
	if q := &a.calls; q.working {
		failed := q.waiting[0]
		q.waiting, q.working = q.waiting[1:], false
		a.dismiss(scriptNotice)
		if failed.fail(); q.busy() {
			a.host.Yield(a.workOnCalls)
		}
	}
}

// QueueScript runs a script at full speed on the world as it stands once the calls before it have ended.
func (a *App) QueueScript(script string, answer func(ok bool, output string)) {
	run := &scriptRun{App: a, script: script, answer: answer}
	a.enqueue(call{work: run.work, fail: func() { answer(false, sandboxFailed+"\n") }})
}

// scriptRun is a call that runs a script.
type scriptRun struct {
	*App
	script string
	answer func(ok bool, output string)

	// on is the sandbox that it was started on, or nil.
	on *engine.Sandbox
	id engine.RunID
	// reportAt is the page's uptime at which to say how far it has come.
	reportAt time.Duration
}

func (r *scriptRun) work(budget int) (done bool) {
	if r.on == nil {
		r.on, r.reportAt = r.sandbox, r.uptime+patience
		r.id = r.on.Start("script", r.script)
	}
	if r.on.Rewound() {
		// The learner has gone back in time, where a cancellation would start a branch.
		r.end(false, text.M("shell.interrupted").Error()+"\n")
		return true
	}
	if r.on != r.sandbox {
		r.on.Cancel(r.id)
	}
	if !r.on.Continue(r.id, budget) {
		r.report()
		return false
	}
	outcome := r.on.Outcome(r.id)
	r.end(outcome.OK, outcome.Output())
	return true
}

func (r *scriptRun) report() {
	if r.uptime >= r.reportAt {
		r.reportAt = r.uptime + reportEvery
		line, lines := r.on.Reached(r.id)
		r.afterJump()
		r.announce(scriptNotice, text.M("script.running", text.N("line", line), text.N("lines", lines)),
			r.action("script.cancel", "", "", func() { r.on.Cancel(r.id) }))
	}
}

func (r *scriptRun) end(ok bool, output string) {
	r.dismiss(scriptNotice)
	r.afterJump()
	r.answer(ok, output)
}
