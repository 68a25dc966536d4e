package ui

import (
	"slices"
	"strconv"

	"github.com/vugu/vugu"
)

// Action is something that the learner can do, shown as a button or as a line of a menu.
type Action struct {
	// ID is the element's id and test id: a verb, and after a colon what it acts on.
	ID    string
	Label string
	// Hint is one plain sentence about what it does.
	Hint string
	// Part is the family of controls that it belongs to. An action with none is always shown.
	Part Part
	// Class is primary, quiet, link or badge, and perhaps good, warn or bad.
	Class string
	// Icon names one of iconPaths. A quiet button shows its icon alone.
	Icon              string
	Toggle, On        bool
	Disabled, HasMenu bool
	// Do is nil for an action that does not apply just now, which is then left out.
	Do func()
}

// action takes its label from the catalogue's id, and its hint from id.hint if there is one.
func (a *App) action(id, subject string, part Part, do func()) Action {
	action := Action{ID: id + when(subject != "", ":"+subject), Label: a.t(id), Part: part, Do: do}
	if a.catalog.Has(id + ".hint") {
		action.Hint = a.t(id + ".hint")
	}
	return action
}

func (action Action) as(class string) Action {
	action.Class = class
	return action
}

func (action Action) withIcon(icon string) Action {
	action.Icon = icon
	return action
}

func (action Action) labelled(label string) Action {
	action.Label = label
	return action
}

func (action Action) toggled(on bool) Action {
	action.Toggle, action.On = true, on
	return action
}

func (action Action) onlyIf(applies bool) Action { return when(applies, action) }

// offered keeps the actions that apply and are not hidden.
func (a *App) offered(actions ...Action) []Action {
	return slices.DeleteFunc(actions, func(action Action) bool { return action.Do == nil || !a.shows(action.Part) })
}

// perform is what every click on an action goes through.
func (a *App) perform(action Action) {
	if a.overlay.open == nil {
		a.overlay.opener = action.ID
	}
	a.advanceTour(action.ID)
	action.Do()
}

// Button shows an action.
type Button struct {
	*App
	Action
}

// Buttons shows actions side by side.
type Buttons struct {
	*App
	Actions []Action
}

// button is nothing if the action is not offered.
func (a *App) button(action Action) vugu.Builder {
	if len(a.offered(action)) == 0 {
		return nil
	}
	return &Button{a, action}
}

func (a *App) buttons(actions ...Action) vugu.Builder {
	if actions = a.offered(actions...); len(actions) == 0 {
		return nil
	}
	return &Buttons{a, actions}
}

func (c *Button) class() string {
	return classes("button", c.Class, when(c.tourPointsAt(c.ID), "pointed"))
}

func (c *Button) iconOnly() bool { return c.Class == "quiet" }

// optional leaves out an attribute that has no value.
func optional(value string) *string { return when(value != "", &value) }

// aria spells a state the way that ARIA attributes want it.
func aria(state bool) string { return strconv.FormatBool(state) }

// Icon is a small line drawing.
type Icon struct{ Name string }

var iconPaths = map[string]string{
	"more":      "M2.5 8h1M7.5 8h1M12.5 8h1",
	"menu":      "M2.5 4h11M2.5 8h11M2.5 12h11",
	"close":     "M4 4l8 8M12 4l-8 8",
	"pause":     "M5 3v10M11 3v10",
	"play":      "M4 3v10l9-5z",
	"tick":      "M3 8.5l3.5 3.5L13 4.5",
	"plus":      "M8 3v10M3 8h10",
	"up":        "M3 10.5l5-5 5 5",
	"down":      "M3 5.5l5 5 5-5",
	"left":      "M10.5 3l-5 5 5 5",
	"step-back": "M3.5 3v10M12.5 3v10L6 8z",
	"undo":      "M6 2.5L2.5 6 6 9.5M3 6h7a3.5 3.5 0 010 7H7",
	"redo":      "M10 2.5L13.5 6 10 9.5M13 6H6a3.5 3.5 0 000 7h3",
	"branch":    "M4 2v12M4 10c0-3 8-1 8-6",
	"right":     "M5.5 3l5 5-5 5",
}
