package ui

// Masthead is the page's header.
type Masthead struct{ *App }

// headerActions are the buttons at the right of the header.
func (a *App) headerActions() []Action {
	return []Action{
		a.action("simplifications.open", "", "", a.openSimplifications).as("link"),
	}
}
