package ui

import (
	"cmp"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

const (
	// saveEvery is how often a clock that moves by itself is saved. An input is saved in its own frame.
	saveEvery = 2 * time.Second
	// retryEvery spaces out the attempts on storage that has refused.
	retryEvery = 20 * time.Second
	// mostLastingBytes is more than browsers let a site store, so it is not tried.
	mostLastingBytes = 10 << 20
	// inputsWorthWarning keeps an embed that is only being tried out from warning of blocked storage.
	inputsWorthWarning = 10
)

// keeperState is where this page keeps the learner's work.
type keeperState struct {
	// lasting survives a reload. lifeline survives only the program, but is always there, and is written before an
	// input is acted on.
	lasting, lifeline shelf
	// tabKey is where a tab notes which work it has open.
	tabKey string
	// owner names this run of the page.
	owner  string
	warned bool
}

// work is how the learner's own sandbox is being kept. A lesson's sandbox has none.
type work struct {
	id      string
	sandbox *engine.Sandbox
	pager   save.Pager
	// source is what the address asked to open when this work began.
	source string
	// wanted is not set while a reload would bring back the same by itself.
	wanted, touched bool
	newInputs       int

	savedRevision      uint64
	savedPaused        bool
	dueAt, refusedTill time.Duration
}

func newName() string { return strconv.FormatUint(rand.Uint64(), 36) }

// startKeeping gives each frame a shelf of its own, so that an embed never gets what was saved anywhere else.
func (a *App) startKeeping() {
	scope := "page"
	if site, framed := a.host.Embedder(); framed {
		scope = save.PageOf(strings.Join([]string{site, a.host.FramePath(), a.host.Address(), a.host.Fragment()}, "\n")).Name
	}
	prefix := "kafka-sandbox.work." + scope + "."
	a.keeper = keeperState{
		lasting: shelf{a.host.Storage(LastingSpan), prefix}, lifeline: shelf{a.host.Storage(PageSpan), prefix},
		tabKey: "kafka-sandbox.tab." + scope + "." + save.PageOf(a.host.Address()).Name, owner: newName(),
	}
	a.host.OnLeave(func(bool) { a.saveWork() })
}

// leaveKeepingToHost is for an embed that its page sets up or restores. That page will do so again after a reload,
// and expects to start from the same.
func (a *App) leaveKeepingToHost() {
	forget(a.host.Storage(TabSpan), a.keeper.tabKey)
	a.keeper.lasting.storage, a.keeper.warned = noStorage{}, true
}

// ownWork is the learner's own sandbox, on the stage or behind a lesson. It may be nil.
func (a *App) ownWork() *work { return cmp.Or(a.work, a.lessons.own.scene.work) }

// replaceSandbox shows another sandbox as the learner's own. What they had done in the one before stays on the shelf.
func (a *App) replaceSandbox(sandbox *engine.Sandbox) {
	a.leaveCourse()
	if a.saveWork(); a.work != nil && a.work.touched {
		a.announce(workNotice, text.M("work.shelved"), a.action("work.back", "", "", a.openShelved(a.work.id)))
	} else if a.work != nil {
		a.removeShelved(a.work.id)
	}
	a.dismiss(exampleNotice)
	a.setSandbox(sandbox)
	a.dock.tall = false
	a.clock.paused = a.address.paused
	w := &work{id: newName(), sandbox: sandbox, source: a.sourceName()}
	a.work = w
	sandbox.OnInput(func() {
		w.wanted, w.touched, w.dueAt, w.newInputs = true, true, 0, w.newInputs+1
		a.throwLifeline(w, w.pager.Pages(save.Save{History: sandbox.WholeHistory(), Model: engine.Model}))
	})
}

// sourceName stands for what the address opens, which can be long.
func (a *App) sourceName() string { return save.PageOf(a.address.opens.String()).Name }

// keepChosen notes that the sandbox was chosen by a click, so that the address would not bring it back.
func (a *App) keepChosen() {
	a.setAddress("", "")
	a.work.wanted, a.work.source = true, a.sourceName()
}

// autosave does a frame's share of keeping the work.
func (a *App) autosave() {
	if w := a.work; w != nil && a.uptime >= w.dueAt && a.clock.trip == nil {
		w.dueAt = a.uptime + saveEvery
		if w.sandbox.Revision() != w.savedRevision || a.clock.paused != w.savedPaused || a.takenOver(w) {
			a.saveWork()
		}
	}
}

// takenOver reports that another tab has opened this work, and writes to it now.
func (a *App) takenOver(w *work) bool {
	stored, exists := a.keeper.lasting.label(w.id)
	return exists && stored.Owner != a.keeper.owner
}

func (a *App) saveWork() {
	w := a.ownWork()
	if w == nil || !w.wanted {
		return
	}
	if a.takenOver(w) {
		a.keeper.lifeline.remove(w.id)
		w.id = newName()
	}
	saved := save.Of(w.sandbox)
	saved.Paused = cmp.Or(when(w == a.work, &a.clock), &a.lessons.own.clock).paused
	w.savedRevision, w.savedPaused = w.sandbox.Revision(), saved.Paused
	pages := w.pager.Pages(saved)
	a.throwLifeline(w, pages)
	if a.uptime >= w.refusedTill && !a.putLasting(w, pages) {
		w.refusedTill = a.uptime + retryEvery
	}
	if a.uptime < w.refusedTill && !a.keeper.warned && w.touched && (!a.framed() || w.newInputs >= inputsWorthWarning) {
		a.keeper.warned = true
		a.announce(storageNotice, text.M("work.unsaved"), a.action("work.download", "", "", func() { a.downloadSave(a.ownWork().sandbox) }))
	}
}

func (a *App) throwLifeline(w *work, pages []save.Page) {
	_ = a.keeper.lifeline.put(a.labelOf(w), pages) // This storage has no limit but memory.
	a.noteOpen(PageSpan, w.id, w.source)
}

func (a *App) putLasting(w *work, pages []save.Page) bool {
	size := 0
	for _, page := range pages {
		size += len(page.Text)
	}
	put := func() bool { return a.keeper.lasting.put(a.labelOf(w), pages) == nil }
	if size > mostLastingBytes || !put() && (!a.keeper.lasting.removeUntouched(w.id) || !put()) {
		return false
	}
	a.noteOpen(TabSpan, w.id, w.source)
	return true
}

func (a *App) labelOf(w *work) label {
	described := label{ID: w.id, Owner: a.keeper.owner, SavedAt: time.Now().UnixMilli(), Touched: w.touched}
	if kept := w.sandbox.WholeHistory().Journal; len(kept.Entries) > 0 {
		described.Title = kept.Describe(len(kept.Entries) - 1)
	}
	return described
}

func (a *App) noteOpen(span Span, id, source string) {
	_ = a.host.Storage(span).Store(a.keeper.tabKey, id+" "+source) // Without it the work is still on the shelf.
}

func (a *App) notedOpen(span Span) (id, source string) {
	id, source, _ = strings.Cut(a.host.Storage(span).Load(a.keeper.tabKey), " ")
	return id, source
}

// shelved finds the newer of a work's two copies.
func (a *App) shelved(id string) (on shelf, newest label, exists bool) {
	for _, each := range []shelf{a.keeper.lasting, a.keeper.lifeline} {
		if found, has := each.label(id); has && found.SavedAt >= newest.SavedAt {
			on, newest, exists = each, found, true
		}
	}
	return on, newest, exists
}

func (a *App) readShelved(id string) (save.Save, error) {
	on, found, _ := a.shelved(id)
	content, err := on.text(found)
	if content == "" || err != nil {
		return save.Save{}, text.M("work.damaged")
	}
	return save.Parse(content)
}

func (a *App) removeShelved(id string) {
	a.keeper.lasting.remove(id)
	a.keeper.lifeline.remove(id)
}
