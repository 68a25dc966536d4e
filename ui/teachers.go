package ui

// teacherActions are offered in the main menu and under the course map.
func (a *App) teacherActions() []Action {
	return []Action{}
}
