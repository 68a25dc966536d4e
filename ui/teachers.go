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
	return a.buttons(repeated("course", a.writeAction(), a.classAction(), a.presentAction())...)
}

// repeated gives actions other ids, for a second place on the same page.
func repeated(place string, actions ...Action) []Action {
	for i := range actions {
		actions[i].ID = place + ":" + actions[i].ID
	}
	return actions
}

func (a *App) lessonFileButton() vugu.Builder {
	return &FileButton{App: a, ID: "draft.open", Accept: ".md,.markdown,.txt", Many: true, Limit: lesson.MaxBytes, Take: a.openLessonFiles}
}

// takeCourseFiles takes dropped results and lessons, and reports whether that is what the files were.
func (a *App) takeCourseFiles(files []File) bool {
	switch {
	case a.lessons.class != nil && a.lessons.page == a.lessons.class:
		a.lessons.class.take(files)
	case len(files) == 1 && isExportedProgress(files[0]):
		a.openCourseMap()
		a.importProgress(files)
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

// isExportedProgress tells a learner's own progress from results, which have a name.
func isExportedProgress(file File) bool {
	if !isResultsFile(file) {
		return false
	}
	results, err := lesson.ParseResults(string(file.Data))
	return err == nil && results.Name == ""
}

func isResultsFile(file File) bool { return lesson.IsResults(file.Data) }
