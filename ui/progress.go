package ui

import (
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

const (
	progressKey  = "kafka-sandbox.progress"
	progressFile = "kafka-sandbox-progress.json"
)

// progress is the learner's, read from storage the first time.
func (a *App) progress() lesson.Progress {
	if a.lessons.progress == nil {
		a.lessons.progress = lesson.Progress{}
		a.mergeStoredProgress()
	}
	return a.lessons.progress
}

func (a *App) mergeStoredProgress() {
	stored, _ := a.host.Load(progressKey)
	if progress, err := lesson.ParseProgress(stored); err == nil {
		a.lessons.progress.Merge(progress)
	}
}

// saveProgress keeps what another tab has stored meanwhile.
func (a *App) saveProgress() {
	progress := a.progress()
	a.mergeStoredProgress()
	a.lessons.unsaved = a.host.Store(progressKey, progress.String()) != nil
}

func (a *App) exportProgress() {
	a.saveProgress()
	a.download(progressFile, "application/json", []byte(a.progress().String()))
}

func (a *App) pickProgress(event Event) {
	a.host.ReadFiles(event.DOMEvent, lesson.MaxProgressBytes, func(files []File) { a.importProgress(files[0]) })
}

func (a *App) importProgress(file File) {
	imported, err := lesson.ParseProgress(string(file.Data))
	switch {
	case file.Err != nil:
		a.notify(text.M("data-file.unreadable", text.S("name", file.Name)), true)
	case file.Size > lesson.MaxProgressBytes:
		a.notify(lesson.ProgressTooLarge(), true)
	case err != nil:
		a.notify(text.Of(err), true)
	default:
		a.progress().Merge(imported)
		a.saveProgress()
		a.notify(text.M("course.imported", text.S("name", file.Name)), false)
	}
}

// confirmClearProgress is for a computer that the next class will use.
func (a *App) confirmClearProgress() {
	a.ask(text.M("course.clear"), text.M("course.clear.question"),
		a.action("course.clear.confirm", "", "", func() {
			a.leaveCourse()
			a.lessons.progress = lesson.Progress{}
			_ = a.host.Store(progressKey, "") // Where storage is blocked, nothing was stored.
			a.openCourseMap()
		}).as("bad"),
		a.action("form.cancel", "", "", a.closeOverlay))
}
