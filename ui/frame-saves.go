package ui

import (
	"math"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/save"
)

// How what is on the stage gets into an address, a state or a pack, and out again.

// shownSource opens what is on the stage. Its value is empty if that is too long for an address.
func (a *App) shownSource() parameter {
	if a.lessons.session != nil {
		return sourceOf(a.lessons.entry)
	}
	opens, _ := a.saveParameter()
	return opens
}

// downloadShown is the way out for what shownSource cannot hold.
func (a *App) downloadShown() {
	if entry := a.lessons.entry; a.lessons.session != nil {
		a.download(entry.ID+".md", plainText, []byte(entry.Source))
	} else {
		a.downloadSave(a.sandbox)
	}
}

func sourceOf(entry course.Entry) parameter {
	if entry.Source == "" {
		return parameter{lessonParameter, entry.ID}
	}
	return lessonLink(entry)
}

// ownSaveText is the learner's own sandbox, even while a lesson covers it.
func (a *App) ownSaveText() string {
	if a.lessons.entry != (course.Entry{}) {
		return save.Of(a.lessons.own.scene.sandbox).String()
	}
	return save.Of(a.sandbox).String()
}

func (a *App) openSaveAtOnce(content string) error {
	saved, err := save.Parse(content)
	if err != nil {
		return err
	}
	trip := engine.Open(saved.History)
	trip.Sandbox.KeepCheckpoints()
	trip.Continue(math.MaxInt)
	a.replaceSandbox(trip.Sandbox)
	a.clock.paused = a.clock.paused || saved.Paused || saved.Rewound
	return nil
}
