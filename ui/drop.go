package ui

import (
	"slices"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// allowDrop lets files, but not dragged text, be dropped anywhere on the page.
func (a *App) allowDrop(event Event) {
	if event.PropString("dataTransfer", "items", "0", "kind") == "file" {
		event.PreventDefault()
	}
}

// takeFilesOf takes the files of a drop or a paste, and reports whether there were any.
func (a *App) takeFilesOf(event Event) bool {
	taken := a.host.ReadFiles(event.DOMEvent, engine.MaxFileBytes, a.takeDrop)
	if taken {
		event.PreventDefault() // or the browser would leave the page to show the file
	}
	return taken
}

// takeDrop gives files to the form that sends them, opening it if some producer can.
func (a *App) takeDrop(files []File) {
	if a.takeSave(files) || a.takeCourseFiles(files) {
		return
	}
	if a.openDataForm() == nil {
		sends := func(producer view.Producer) bool { return producer.Life == view.Running && !producer.Tool }
		index := slices.IndexFunc(a.stage.Producers, sends)
		if index < 0 || !a.shows(csvControl) || a.stageCovered() {
			a.keepFiles(files)
			return
		}
		a.openDataFile(&a.stage.Producers[index])
	}
	a.openDataForm().take(files)
}

func (a *App) openDataForm() *DataFile {
	if sheet, isSheet := a.overlay.open.(*Sheet); isSheet {
		if form, isForm := sheet.Body.(*Form); isForm {
			data, _ := form.extra.(*DataFile)
			return data
		}
	}
	return nil
}

func (a *App) keepFiles(files []File) {
	for _, file := range files {
		if err := a.addFile(file); err != nil {
			a.ask(text.Verbatim(file.Name), text.Of(err))
			return
		}
	}
	a.ask(text.Verbatim(files[0].Name), text.M("data-file.kept"))
}
