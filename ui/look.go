package ui

import (
	"cmp"

	"kafkasandbox/engine/text"
)

const themeKey = "kafka-sandbox.theme"

// followLook takes the language and the theme from the address, or else from the learner's last choice or their browser.
func (a *App) followLook() {
	theme, _ := a.host.Load(themeKey)
	a.theme = cmp.Or(a.address.theme, theme)
	a.theme = when(a.theme != "auto", a.theme)
	language, _ := a.host.Load(languageKey)
	a.setLanguage(firstKnown(append([]string{a.address.language, language}, a.host.Languages()...), text.Languages()))
}

// themeAction switches to the other theme. Coming back to the system's makes the page follow the system again.
func (a *App) themeAction() Action {
	system := cmp.Or(when(a.host.Viewport().Dark, "dark"), "light")
	other := cmp.Or(when(cmp.Or(a.theme, system) == "dark", "light"), "dark")
	return a.action("theme."+other, "", "", func() {
		a.theme = when(other != system, other)
		a.setLanguage(a.catalog.Language)
		_ = a.host.Store(themeKey, a.theme) // Without storage the choice lasts until a reload.
	})
}
