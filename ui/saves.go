package ui

import (
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

const (
	saveParameterName = "save"
	saveFile          = "kafka-sandbox-save.txt"
	plainText         = "text/plain;charset=utf-8"
	// workAtOnce is how many events a trip gets before the page says that it is at work.
	workAtOnce = 8 * eventsPerFrame
	// mostListed is how much earlier work the sheet lists. Deleting some brings older work into view.
	mostListed = 30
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

// saveText is the sandbox on the stage, with its whole history.
func (a *App) saveText() string { return a.saveOf(a.sandbox).String() }

func (a *App) saveOf(sandbox *engine.Sandbox) save.Save {
	saved := save.Of(sandbox)
	saved.Paused = a.clock.paused
	return saved
}

// saveParameter is the sandbox as part of an address, if it fits in one. A link leaves out the other branches.
func (a *App) saveParameter() (opens parameter, fits bool) {
	saved := a.saveOf(a.sandbox)
	if saved.Branches = nil; !link.MayFit(saved.TextBytes()) {
		return parameter{}, false
	}
	value, fits := link.Fit(saved.String())
	return when(fits, parameter{saveParameterName, value}), fits
}

func (a *App) downloadSave(sandbox *engine.Sandbox) {
	a.download(saveFile, plainText, []byte(a.saveOf(sandbox).String()))
}

// openSave shows a save as the learner's own sandbox, perhaps some frames later. If done is nil, the page itself says
// what went wrong.
func (a *App) openSave(content string, done func(error)) {
	if done == nil {
		done = a.complain
	}
	a.replayText(content, func(err error) {
		if err == nil {
			a.keepChosen()
		}
		done(err)
	})
}

func (a *App) replayText(content string, done func(error)) {
	if saved, err := save.Parse(content); err != nil {
		done(err)
	} else {
		a.replay(saved, otherSuspect, done)
	}
}

func (a *App) openSaveLink(value string) error {
	content, err := link.Decode(value)
	if err != nil {
		return err
	}
	saved, err := save.Parse(content)
	if err == nil {
		a.replay(saved, otherSuspect, a.complain)
	}
	return err
}

func (a *App) openSaveFile(files []File) {
	switch file := files[0]; {
	case file.Size > save.MaxBytes:
		a.complain(save.TooLarge())
	case file.Err != nil:
		a.complain(text.M("data-file.unreadable", text.S("name", file.Name)))
	default:
		a.openSave(string(file.Data), nil)
	}
}

// takeSave opens a dropped file if it is a save, and reports whether it was.
func (a *App) takeSave(files []File) bool {
	isSave := save.Is(string(files[0].Data[:min(len(files[0].Data), save.SignatureBytes)]))
	if isSave {
		a.openSaveFile(files)
	}
	return isSave
}

func (a *App) openShelved(id string) func() {
	return func() {
		saved, err := a.readShelved(id)
		if err != nil {
			a.complain(err)
			return
		}
		a.dismiss(workNotice)
		a.replay(saved, otherSuspect, func(err error) {
			if a.complain(err); err == nil {
				a.keepChosen()
				a.adopt(id, a.sourceName())
			}
		})
	}
}

// complain says why something did not open.
func (a *App) complain(err error) {
	if err != nil && text.Of(err).ID != errGivenUp.ID {
		a.closeOverlay()
		a.announce(saveNotice, text.M("save.not-opened", text.Sub("cause", text.Of(err))))
	}
}

func (a *App) replay(saved save.Save, suspect string, done func(error)) {
	a.endOpening(errGivenUp)
	a.dismiss(saveNotice)
	o := &opening{trip: engine.Open(saved.History), paused: saved.Paused || saved.Rewound, suspect: suspect, done: done}
	a.opening = o
	o.trip.Sandbox.KeepCheckpoints()
	if a.noteSuspect(); a.continueOpening(workAtOnce) {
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

// workActions are the main menu's lines for the sandbox as a whole.
func (a *App) workActions() []Action {
	return []Action{
		a.action("save.open", "", "", a.openShelf).onlyIf(a.hasMasthead() || a.work != nil),
		a.action("save.download", "", "", func() { a.downloadSave(a.sandbox) }),
		a.action("export.open", "", "", a.openExport),
		a.action("work.reset", "", "", a.startAgain).onlyIf(a.framed() && a.work != nil),
	}
}

// startAgain opens what the embed first showed.
func (a *App) startAgain() {
	a.openFirstSandbox()
	a.openSource()
	a.keepChosen()
}

// Choices is a sheet's list of things to open.
type Choices struct {
	*App
	Top   vugu.Builder
	Intro text.Message
	// Rows are each an action with its hint, and one that is beside it, which may be zero.
	Rows [][2]Action
}

func (a *App) openShelf() {
	earlier := a.earlierWork()
	body := &Choices{App: a, Top: &FileButton{App: a, ID: "save.pick", Limit: save.MaxBytes, Take: a.openSaveFile}}
	if body.Intro = text.M("work.list"); len(earlier) == 0 {
		body.Intro = text.M("work.none")
	}
	for _, each := range earlier[:min(len(earlier), mostListed)] {
		age := time.Since(time.UnixMilli(each.SavedAt)).Truncate(time.Minute)
		open := Action{ID: "work.open:" + each.ID, Label: a.t("work.just-now"), Hint: each.Title, Do: a.openShelved(each.ID)}
		if age > 0 {
			open.Label = a.t("work.ago", text.D("age", age.Microseconds()))
		}
		body.Rows = append(body.Rows, [2]Action{open, a.action("work.delete", each.ID, "", func() { a.confirmDelete(each) }).as("link")})
	}
	a.openSheet(text.M("save.open.title"), body)
}

func (a *App) confirmDelete(doomed label) {
	a.ask(text.M("work.delete"), text.M("work.delete.question", text.S("line", doomed.Title)),
		a.action("work.delete", "", "", func() {
			a.removeShelved(doomed.ID)
			a.dismiss(workNotice)
			if w := a.ownWork(); w != nil {
				w.refusedTill = 0
			}
			a.openShelf()
		}).as("bad"),
		a.action("form.cancel", "", "", a.openShelf))
}
