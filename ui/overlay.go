package ui

import (
	"cmp"
	"fmt"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

const overlayID = "overlay"

// overlayState is the one menu or sheet that is open over the page.
type overlayState struct {
	open vugu.Builder
	// opener is the id of the element that gets the focus back.
	opener string
}

// Sheet is a dialog with a title.
type Sheet struct {
	*App
	Title text.Message
	Body  vugu.Builder
}

// Menu lists what can be done to one thing.
type Menu struct {
	*App
	Label   string
	Actions []Action
	// Under is where its button is in the window.
	Under Box
}

func (a *App) openSheet(title text.Message, body vugu.Builder) { a.openOverlay(&Sheet{a, title, body}) }

func (a *App) openOverlay(overlay vugu.Builder) {
	a.overlay.open = overlay
	a.later(func() { a.host.ShowModal(overlayID) })
}

func (a *App) closeOverlay() {
	if a.overlay.open == nil {
		return
	}
	a.overlay.open = nil
	a.later(func() {
		if a.overlay.open == nil {
			a.host.Focus(a.overlay.opener)
		}
	})
}

// closeOnBackdrop closes the overlay on a press outside it, which reaches the dialog element itself.
func (a *App) closeOnBackdrop(event Event) {
	if event.PropString("target", "id") == overlayID {
		event.PreventDefault()
		a.closeOverlay()
	}
}

// menu is a button that opens a list of actions, or nothing if none is offered. Only an open menu holds its list.
func (a *App) menu(id, name string, actions func() []Action) Action {
	if (len(a.hidden) > 0 || a.address.controls != nil) && len(a.offered(actions()...)) == 0 {
		return Action{}
	}
	label := cmp.Or(when(name != "", a.named("menu.of", name)), a.t("page.menu"))
	return Action{ID: id, Label: label, Class: "quiet", Icon: "more", HasMenu: true, Do: func() {
		a.openOverlay(&Menu{App: a, Label: label, Actions: a.offered(actions()...), Under: a.host.Place(id)})
	}}
}

func (c *Menu) style() string {
	return fmt.Sprintf("--left:%.0fpx;--top:%.0fpx", c.Under.X, c.Under.Y+c.Under.Height)
}

func (c *Menu) choose(action Action) {
	c.advanceTour(action.ID)
	c.closeOverlay()
	action.Do()
}

func (c *Menu) onKey(event Event, index int) {
	step := map[string]int{"ArrowDown": 1, "ArrowUp": len(c.Actions) - 1}[event.Key()]
	if step != 0 {
		event.PreventDefault()
		c.host.Focus("item:" + c.Actions[(index+step)%len(c.Actions)].ID)
	}
}

func (c *Sheet) closeButton() vugu.Builder {
	return c.button(c.action("sheet.close", "", "", c.closeOverlay).as("quiet").withIcon("close"))
}
