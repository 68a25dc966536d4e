package ui

import (
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/lesson"
)

const (
	// betweenMoves is the real time in which the learner sees what a move did.
	betweenMoves = 1200 * time.Millisecond
	// longestWait is the real time after which "show me" hurries the clock.
	longestWait = 4 * time.Second
)

// demonstration is "show me": the solution's moves, pressed one after another like buttons.
type demonstration struct {
	moves lesson.Script
	// made counts the moves that have been pressed. The last of them is run, until it has ended.
	made    int
	run     engine.RunID
	running bool
	// since is the uptime at which the last move started or ended.
	since time.Duration
	// playing ends when the goals are met, or their time is up.
	playing bool
}

func (a *App) showMe() {
	var moves lesson.Script
	a.startStep(func() { moves = a.lessons.session.ShowMe() }, func() {
		a.lessons.demo = demonstration{moves: moves, since: a.uptime, playing: true}
		a.later(func() { a.host.Reveal(demonstrationID) })
	})
}

func (a *App) demonstrate() {
	demo := &a.lessons.demo
	if !demo.playing || a.stageCovered() || a.clock.chore != nil {
		return
	}
	switch waited := a.uptime - demo.since; {
	case demo.running && a.sandbox.Outcome(demo.run).Done:
		demo.running, demo.since = false, a.uptime
	case demo.running && waited > longestWait:
		a.clock.chore = func(budget int) bool { return a.sandbox.Continue(demo.run, budget) }
	case demo.running:
	case demo.made < len(demo.moves) && (waited > betweenMoves || demo.moves[demo.made].Waits()):
		a.console.follow = true
		demo.run, demo.running = a.sandbox.Press(a.console.current, demo.moves[demo.made].Text), true
		demo.made, demo.since, a.stale = demo.made+1, a.uptime, true
	case demo.made < len(demo.moves):
	case a.goalsAreMet():
		demo.playing, a.stale = false, true
	case waited > longestWait || a.clock.paused:
		demo.playing = false
		a.hurryToGoals()
	}
}

func (a *App) goalsAreMet() bool {
	return a.lessons.session.GoalsMet() == len(a.lessons.session.Step().Goals)
}

func (a *App) hurryToGoals() {
	deadline := a.sandbox.Elapsed() + lesson.Grace
	a.clock.chore = func(budget int) bool {
		a.sandbox.Advance(time.Second, budget)
		return a.goalsAreMet() || a.sandbox.Elapsed() >= deadline
	}
}
