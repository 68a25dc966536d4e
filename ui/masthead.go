package ui

// Masthead is the page's header.
type Masthead struct{ *App }

// headerActions are the buttons at the right of the header.
func (a *App) headerActions() []Action {
	return []Action{
		a.action("simplifications.open", "", "", a.openSimplifications).as("link"),
		a.examplesAction().onlyIf(!a.stageCovered()),
		a.shareAction().onlyIf(!a.stageCovered()),
		a.fullSizeAction(),
	}
}

// mainMenu holds what the first screen can do without.
func (a *App) mainMenu() Action {
	return a.menu("page.menu", "", a.mainMenuActions).as("").withIcon("menu")
}

func (a *App) mainMenuActions() []Action {
	return append(a.workActions(), []Action{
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
	}...)
}
