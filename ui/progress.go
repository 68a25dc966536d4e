package ui

import (
	"cmp"

	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

const (
	progressKey = "kafka-sandbox.progress"
	// unreadProgressKey keeps what this release could not read, such as a newer one's progress.
	unreadProgressKey = progressKey + ".unread"
	progressFile      = "kafka-sandbox-progress.json"
	jsonMediaType     = "application/json"
)

// progressState is what the learner has done, and where that is kept.
type progressState struct {
	progress lesson.Progress
	// stored is the text in storage when it was last read or written.
	stored string
	// unsaved is set where the browser refuses to store the progress.
	unsaved bool
}

// progress is the learner's, read from storage the first time.
func (a *App) progress() lesson.Progress {
	if a.lessons.progress == nil {
		a.lessons.progress = lesson.Progress{}
		a.mergeStoredProgress()
	}
	return a.lessons.progress
}

func (a *App) mergeStoredProgress() {
	stored, found := a.host.Load(progressKey)
	if !found || stored == a.lessons.stored {
		return
	}
	a.lessons.stored = stored
	if results, err := lesson.ParseResults(stored); err == nil {
		a.progress().Merge(results.Lessons)
	} else {
		_ = a.host.Store(unreadProgressKey, stored) // Where this fails, so does overwriting the original.
	}
}

// saveProgress keeps what another tab has stored meanwhile.
func (a *App) saveProgress() {
	a.stale = true
	a.mergeStoredProgress()
	a.lessons.stored = lesson.Results{Lessons: a.progress()}.String()
	a.lessons.unsaved = a.host.Store(progressKey, a.lessons.stored) != nil
}

func (a *App) downloadResults(file, name string) {
	a.saveProgress()
	a.download(file, jsonMediaType, []byte(lesson.Results{Name: name, Lessons: a.progress()}.String()))
}

// unreadResults says why a file of results has no content, if it has none.
func unreadResults(file File) error {
	switch {
	case file.Err != nil:
		return text.M("data-file.unreadable", text.S("name", file.Name))
	case file.Size > lesson.MaxProgressBytes:
		return lesson.ProgressTooLarge()
	}
	return nil
}

func (a *App) importProgress(files []File) {
	imported, err := lesson.ParseResults(string(files[0].Data))
	err = cmp.Or(unreadResults(files[0]), err)
	if err != nil {
		a.notify(text.Of(err), true)
		return
	}
	a.progress().Merge(imported.Lessons)
	a.saveProgress()
	a.notify(text.M("course.imported", text.S("name", files[0].Name)), false)
}

// confirmClearProgress is for a computer that the next class will use.
func (a *App) confirmClearProgress() {
	a.ask(text.M("course.clear"), text.M("course.clear.question"),
		a.action("course.clear.confirm", "", "", func() {
			a.forgetTaskCode()
			a.leaveCourse()
			a.lessons.progress, a.lessons.stored = lesson.Progress{}, ""
			_ = a.host.Store(progressKey, "") // Where storage is blocked, nothing was stored.
			a.openCourseMap()
		}).as("bad"),
		a.action("form.cancel", "", "", a.closeOverlay))
}

// forgetTaskCode keeps one learner's code from the next.
func (a *App) forgetTaskCode() {
	for _, entry := range a.knownLessons() {
		for i, step := range a.lessonOf(entry).Steps {
			if step.Layout.Code != "" {
				codeFile{a, step.Layout.Code, taskOf(entry.ID, i)}.setDraft("")
			}
		}
	}
}

// taskOf names a step for the code that is written in it.
func taskOf(lessonID string, step int) string { return lessonID + "/" + decimal(step) }
