package ui

import "kafkasandbox/engine/text"

// framed reports whether the page is inside another.
func (a *App) framed() bool { return a.frame.framed }

// frameState is what the page knows of the page that embeds it.
type frameState struct {
	framed bool
}

func (a *App) fullSizeAction() Action { return a.action("frame.full-size", "", "", a.openFullSize) }

func (a *App) openFullSize() {
	link := a.host.Address() + "#" + a.fragment
	if !a.host.OpenWindow(link) {
		a.handOver(text.M("frame.full-size"), text.M("handover.window"), link)
	}
}
