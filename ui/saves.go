package ui

import (
	"math"

	"kafkasandbox/engine"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/link"
	"kafkasandbox/engine/save"
	"kafkasandbox/engine/text"
)

const (
	saveParameterName = "save"
	saveFile          = "kafka-sandbox-save.txt"
	plainText         = "text/plain;charset=utf-8"
)

// saveText is the sandbox on the stage, with its whole history.
func (a *App) saveText() string { return a.saveOf(a.sandbox).String() }

// ownSaveText is the learner's own sandbox, even while a lesson covers it.
func (a *App) ownSaveText() string {
	if a.lessons.entry != (course.Entry{}) {
		return save.Of(a.lessons.own.scene.sandbox).String()
	}
	return save.Of(a.sandbox).String()
}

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

// openSaveAtOnce is for a packed save, which has to be open before the page goes on starting.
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
	return trip.Problem()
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

// complain says why something did not open.
func (a *App) complain(err error) {
	if err != nil && text.Of(err).ID != errGivenUp.ID {
		a.closeOverlay()
		a.announce(saveNotice, text.M("save.not-opened", text.Sub("cause", text.Of(err))))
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
