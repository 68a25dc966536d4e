package ui

import "kafkasandbox/engine/course"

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
