package ui

import (
	"slices"

	"github.com/vugu/vugu"
)

// Dock is the bottom of the page: the terminal, and the tabs beside it.
type Dock struct{ *App }

type dockState struct {
	tab  Part
	tall bool

	chart   chartState
	records recordsState
	// question is the last comparison's preset, and figure the one that its chart shows.
	question, figure string
}

// dockTab is a panel beside the terminal.
type dockTab struct {
	part  Part
	label string
	body  vugu.Builder
}

// dockTabs lists the tabs that are not hidden.
func (a *App) dockTabs() []dockTab {
	tabs := []dockTab{
		{factsPanel, a.t("facts.title"), &FactList{a}},
		{chartsPanel, a.t("chart.title"), &Charts{App: a}},
		{recordsPanel, a.t("records.title"), &Records{App: a}},
		{comparePanel, a.t("compare.title"), &Compare{App: a}},
	}
	return slices.DeleteFunc(tabs, func(tab dockTab) bool { return !a.shows(tab.part) })
}

func (c *Dock) current() dockTab {
	tabs := c.dockTabs()
	return tabs[max(slices.IndexFunc(tabs, func(tab dockTab) bool { return tab.part == c.dock.tab }), 0)]
}

func (a *App) dockSizeAction() Action {
	action := a.action("dock.grow", "", "", func() { a.dock.tall = !a.dock.tall }).as("quiet").withIcon("up")
	if a.dock.tall {
		return action.labelled(a.t("dock.shrink")).withIcon("down")
	}
	return action
}
