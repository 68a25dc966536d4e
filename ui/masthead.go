package ui

import "slices"

// Masthead is the page's header.
type Masthead struct{ *App }

// narrowestHeader is the width in pixels below which the header's buttons would take rows from the stage.
const narrowestHeader = 600

func (a *App) headerHasRoom() bool { return a.host.Viewport().Width >= narrowestHeader }

// headerActions are the buttons at the right of the header.
func (a *App) headerActions() []Action {
	return append(when(a.headerHasRoom(), a.firstActions("link")), a.fullSizeAction())
}

// firstActions stand in the header if it has room, and otherwise at the top of the menu.
func (a *App) firstActions(simplificationsClass string) []Action {
	return []Action{
		a.action("simplifications.open", "", "", a.openSimplifications).as(simplificationsClass),
		a.examplesAction().onlyIf(!a.stageCovered()),
		a.shareAction().onlyIf(!a.stageCovered()),
	}
}

// mainMenu holds what the first screen can do without.
func (a *App) mainMenu() Action {
	return a.menu("page.menu", "", a.mainMenuActions).as("").withIcon("menu")
}

func (a *App) mainMenuActions() []Action {
	return slices.Concat(when(!a.headerHasRoom(), a.firstActions("")), a.workActions(), []Action{
		// For teachers.
		a.writeAction(),
		a.classAction(),
		a.presentAction(),
		a.packAction(),

		// The page.
		a.offlineAction(),
		a.pictureAction(),
		a.themeAction(),
		a.licencesAction(),
	})
}
