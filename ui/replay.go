package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

// opening is a save that is being replayed, out of sight. Until it is done, nothing else changes.
type opening struct {
	trip    *engine.Trip
	paused  bool
	suspect string
	done    func(error)
	// waiting is the body of sheet, which shows the progress. Closing that gives up.
	waiting *Waiting
	sheet   vugu.Builder
}

// errGivenUp ends an opening that the learner has cancelled.
var errGivenUp = text.M("save.given-up")

func (a *App) replay(saved save.Save, suspect string, done func(error)) {
	a.endOpening(errGivenUp)
	a.dismiss(saveNotice)
	o := &opening{trip: engine.Open(saved.History), paused: saved.Paused || saved.Rewound, suspect: suspect, done: done}
	a.opening = o
	o.trip.Sandbox.KeepCheckpoints()
	if a.noteSuspect(); a.spend(atOnce, a.continueOpening) {
		return
	}
	o.waiting = &Waiting{App: a, Words: text.M("save.progress", text.N("percent", o.trip.Percent())), Cancel: a.closeOverlay}
	a.openSheet(text.M("save.opening"), o.waiting)
	o.sheet = a.overlay.open
}

// continueOpening reports whether no save is being opened any more.
func (a *App) continueOpening(budget int) (done bool) {
	switch o := a.opening; {
	case o == nil:
	case o.sheet != nil && o.sheet != a.overlay.open:
		a.endOpening(errGivenUp)
	case o.trip.Continue(budget):
		a.replaceSandbox(o.trip.Sandbox)
		a.clock.paused = a.clock.paused || o.paused || a.sandbox.Rewound()
		if problem := o.trip.Problem(); problem != nil {
			a.announce(saveNotice, text.Of(problem))
		}
		a.endOpening(nil)
	case o.waiting != nil:
		o.waiting.Words = text.M("save.progress", text.N("percent", o.trip.Percent()))
		a.animateFor(redrawEvery)
	}
	return a.opening == nil
}

func (a *App) endOpening(err error) {
	if o := a.opening; o != nil {
		a.opening, a.stale = nil, true
		o.done(err)
	}
}
