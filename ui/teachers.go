package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/lesson"
)

func (a *App) writeAction() Action {
	return a.action("author.open", "", "", func() { a.writeLesson(a.newLessonText()) })
}

func (a *App) classAction() Action { return a.action("class.open", "", "", a.openClassResults) }

func (a *App) presentAction() Action {
	return a.action("present.open", "", "", func() { a.present(true) }).onlyIf(!a.address.present)
}

// teacherButtons repeat some of the main menu under the course map.
func (a *App) teacherButtons() vugu.Builder {
	actions := a.offered(a.writeAction(), a.classAction(), a.presentAction())
	for i := range actions {
		actions[i].ID = "course:" + actions[i].ID
	}
	return a.buttons(actions...)
}

func (a *App) lessonFileButton() vugu.Builder {
	return &FileButton{App: a, ID: "draft.open", Accept: ".md,.markdown,.txt", Many: true, Limit: lesson.MaxBytes, Take: a.openLessonFiles}
}

// takeCourseFiles takes dropped results and lessons, and reports whether that is what the files were.
func (a *App) takeCourseFiles(files []File) bool {
	switch {
	case a.lessons.class != nil && a.lessons.page == a.lessons.class:
		a.lessons.class.take(files)
	case slices.ContainsFunc(files, isResultsFile):
		a.openClassResults()
		a.lessons.class.take(files)
	case isLessonFile(files[0]):
		a.openLessonFiles(files)
	default:
		return false
	}
	return true
}

func isResultsFile(file File) bool { return lesson.IsResults(file.Data) }
