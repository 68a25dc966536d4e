package ui

import "kafkasandbox/engine/text"

// licencesID names the element of static/index.html that holds the third-party notices.
const licencesID = "licences"

// Licences shows the notices of the software that the page contains.
type Licences struct{ Text string }

func (a *App) licencesAction() Action {
	return a.action("licences.open", "", "", func() { a.openSheet(text.M("licences.open"), &Licences{a.host.SourceText(licencesID)}) })
}
