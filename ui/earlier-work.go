package ui

import (
	"cmp"
	"slices"
	"time"

	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

// mostListed is how much earlier work the sheet lists. Deleting some brings older work into view.
const mostListed = 30

// earlierWork lists what the learner has left on the shelves, newest first.
func (a *App) earlierWork() []label {
	all := slices.Concat(a.keeper.lifeline.labels(), a.keeper.lasting.labels())
	slices.SortStableFunc(all, func(a, b label) int { return cmp.Compare(b.SavedAt, a.SavedAt) })
	listed := map[string]bool{}
	if w := a.ownWork(); w != nil {
		listed[w.id] = true
	}
	return slices.DeleteFunc(all, func(each label) bool {
		again := listed[each.ID]
		listed[each.ID] = true
		return again || !each.Touched
	})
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
