package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

const (
	reportFile = "kafka-sandbox-bug-report.txt"
	// Two notes outlive the program: what to blame if it dies now, and how often it has died in a row.
	suspectKey = "kafka-sandbox.suspect"
	deathsKey  = "kafka-sandbox.deaths"
	// The suspect is the learner's own sandbox, or anything else: a lesson, or something that is being opened.
	ownSuspect   = "own"
	otherSuspect = "other"

	// mostAttempts is how many failures in a row are answered by going further back, before the work is set aside.
	mostAttempts = 3
	// healthyAfter is how long the page has to run for a failure to count as a new one.
	healthyAfter = 5 * time.Second
)

// recoveryState follows the failures of the program itself.
type recoveryState struct {
	suspect string
	// failures counts those in a row, of which the last was at the uptime failedAt.
	failures int
	failedAt time.Duration
}

// noteHealth is called after each frame that went well. A line that is still running has not proved itself yet.
func (a *App) noteHealth() {
	if !a.sandbox.NeedsClock() || a.sandbox.Rewound() {
		a.lastGood = a.sandbox.Moment()
	}
	a.noteSuspect()
	if r := &a.recovery; a.opening != nil || a.clock.trip != nil {
		r.failedAt = a.uptime
	} else if r.failures > 0 && a.uptime-r.failedAt > healthyAfter {
		r.failures = 0
		forget(a.host.Storage(PageSpan), deathsKey)
	}
}

func (a *App) noteSuspect() {
	switch {
	case a.opening != nil:
		a.blame(a.opening.suspect)
	case a.work != nil && a.work.wanted && !a.stageCovered():
		a.blame(ownSuspect)
	default:
		a.blame(otherSuspect)
	}
}

func (a *App) blame(suspect string) {
	if a.recovery.suspect != suspect {
		a.recovery.suspect = suspect
		_ = a.host.Storage(PageSpan).Store(suspectKey, suspect) // This storage has no limit but memory.
	}
}

// Recover goes back to the last good state after a panic, and further back if that panics again.
func (a *App) Recover(cause string) {
	defer a.failCall()
	r, broken := &a.recovery, a.sandbox
	r.failures, r.failedAt = r.failures+1, a.uptime
	if a.opening != nil {
		broken = a.opening.trip.Sandbox
	}
	history := broken.WholeHistory()
	a.announceCrash(text.M("crash.recovered"), cause, history)
	a.closeOverlay()
	a.afterRender = nil
	switch {
	case a.opening != nil:
		a.endOpening(text.M("crash.opening"))
	case r.failures > mostAttempts:
		if a.work != nil {
			a.work.wanted = false // The shelf has it as it last was, and this world is not fit to be saved.
		}
		a.replaceSandbox(engine.New(engine.DefaultSeed))
	case a.lessons.starter.Busy():
		a.leaveCourse()
	default:
		to := a.lastGood
		if r.failures > 1 && to.Inputs > 0 {
			to = history.Before(to.Inputs - 1)
		}
		a.lastGood = to
		a.travel(a.sandbox.Recover(to))
	}
}

// restart brings the work back if the program has died in this page, and reports whether it has.
func (a *App) restart(open func(alreadyOpen parameter)) bool {
	kept := a.host.Storage(PageSpan)
	suspect := kept.Load(suspectKey)
	if suspect == "" {
		a.blame(otherSuspect)
		return false
	}
	deaths, _ := strconv.Atoi(kept.Load(deathsKey))
	deaths++
	a.recovery = recoveryState{suspect: suspect, failures: deaths}
	_ = kept.Store(deathsKey, strconv.Itoa(deaths)) // This storage has no limit but memory.

	// What the address opens may be the killer. A lesson gets one more chance, since it starts its step afresh.
	if a.addressOpensSandbox() || deaths > 1 {
		open = func(parameter) {}
	}
	a.announce(crashNotice, text.M("crash.restarted"))
	id, source := a.notedOpen(PageSpan)
	saved, err := a.readShelved(id)
	if err != nil {
		open(parameter{})
		return true
	}
	if deaths > mostAttempts {
		a.announceCrash(text.M("crash.set-aside"), "The program died.", saved.History)
		return true
	}
	if given := inputsGiven(saved.History); suspect == ownSuspect && given > 0 {
		killer := max(given-deaths, 0)
		a.announceCrash(text.M("crash.stopped-before", text.S("line", saved.Describe(killer))), "The program died.", saved.History)
		saved.History = engine.History{
			Journal:  saved.Until(saved.Before(killer)),
			Branches: append(slices.Clip(saved.Branches[max(len(saved.Branches)+1-engine.MaxBranches, 0):]), saved.Journal),
		}
	}
	saved.Paused = true
	a.resumeFrom(saved, nil, id, source, open)
	return true
}

func inputsGiven(history engine.History) int {
	if history.Rewound {
		return history.At.Inputs
	}
	return len(history.Entries)
}

// announceCrash offers a save that runs into the failure again, with the cause as a comment.
func (a *App) announceCrash(words text.Message, cause string, history engine.History) {
	history.Branches = nil
	a.announce(crashNotice, words, a.action("crash.report", "", "", func() {
		comment := "# " + strings.ReplaceAll(strings.TrimSpace(cause), "\n", "\n# ") + "\n"
		signature, rest, _ := strings.Cut(save.Save{History: history, Model: engine.Model}.String(), "\n")
		a.download(reportFile, plainText, []byte(signature+"\n"+comment+rest))
	}))
}
