package ui

import (
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

// resume brings back what this tab had open, if anything. It then calls open, and tells it if what the address asks
// for is where that work began.
func (a *App) resume(open func(alreadyOpen parameter)) {
	if a.restart(open) {
		return
	}
	id, source := a.notedOpen(TabSpan)
	if _, _, exists := a.shelved(id); !exists {
		if earlier := a.earlierWork(); len(earlier) > 0 && a.address.opens.name == "" {
			a.announce(workNotice, text.M("work.earlier"), a.action("work.continue", "", "", a.openShelved(earlier[0].ID)))
		}
		open(parameter{})
		return
	}
	a.noteOpen(PageSpan, id, source)
	saved, err := a.readShelved(id)
	a.resumeFrom(saved, err, id, source, open)
}

func (a *App) resumeFrom(saved save.Save, err error, id, source string, open func(parameter)) {
	fromAddress := source == a.sourceName() && a.addressOpensSandbox()
	done := func(err error) {
		if err == nil {
			a.adopt(id, source)
		}
		a.complain(err)
		open(when(err == nil && fromAddress, a.address.opens))
	}
	if err != nil {
		done(err)
		return
	}
	a.replay(saved, ownSuspect, done)
}

// adopt goes on writing to a work of the shelf, which is now on the stage.
func (a *App) adopt(id, source string) {
	_, found, _ := a.shelved(id)
	a.work.id, a.work.source, a.work.wanted, a.work.touched = id, source, true, found.Touched
	if stored, exists := a.keeper.lasting.label(id); exists {
		stored.Owner = a.keeper.owner
		_ = a.keeper.lasting.relabel(stored) // If it is not ours after all, the work moves to a new id.
	}
	a.saveWork()
}
