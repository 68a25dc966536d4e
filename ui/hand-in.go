package ui

import (
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

const handInNameID = "hand-in.name"

// HandIn asks for the learner's name, and saves their results as a file for the teacher.
type HandIn struct {
	*App
	name string
}

func (a *App) handInAction() Action {
	return a.action("hand-in.open", "", "", func() {
		a.openSheet(text.M("hand-in.open"), &HandIn{App: a})
		a.later(func() { a.host.Focus(handInNameID) })
	})
}

func (c *HandIn) save() {
	if name := strings.TrimSpace(c.name); name != "" {
		c.closeOverlay()
		c.downloadResults("results-"+fileName(name, "learner")+".json", name)
	}
}

func (c *HandIn) onKey(event Event) {
	if event.Key() == "Enter" {
		event.PreventDefault()
		c.save()
	}
}

func (c *HandIn) saveButton() vugu.Builder {
	save := c.action("hand-in.save", "", "", c.save).as("primary")
	save.Disabled = strings.TrimSpace(c.name) == ""
	return c.buttons(save)
}
