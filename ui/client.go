package ui

import (
	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// What producers and consumers have in common on the page. Their verb is "producer" or "consumer".

func isAlive(client *view.Client) bool {
	return client.Life != view.Stopped && client.Life != view.Crashed
}

func isDown(client *view.Client) bool { return client.Life == view.Crashed || client.Life == view.Hung }

// clientAction runs `VERB WHAT NAME`, and takes its words from the catalogue's VERB.WHAT.
func (a *App) clientAction(verb, what string, client *view.Client, part Part) Action {
	action := a.action(verb+"."+what, client.Name, part, a.runs(clientAnchor(client.Name), verb, what, client.Name))
	return action.onlyIf(!client.Tool)
}

// lifeActions end a client's process, or begin a new one.
func (a *App) lifeActions(verb string, client *view.Client) []Action {
	return []Action{
		a.clientAction(verb, "stop", client, lifeControl).onlyIf(isAlive(client)),
		a.clientAction(verb, "crash", client, lifeControl).as("bad").onlyIf(isAlive(client)),
		a.clientAction(verb, "restart", client, lifeControl),
	}
}

// reviveButton stands on the card of a client that has stopped.
func (a *App) reviveButton(verb string, client *view.Client) vugu.Builder {
	revive := a.action("client.revive", client.Name, lifeControl, a.runs(clientAnchor(client.Name), verb, "restart", client.Name))
	return a.button(revive.as("link").onlyIf(!isAlive(client) && !client.Tool))
}

// clientProblem is the error of the last click on a client, or else the last error that the client met.
func (a *App) clientProblem(client *view.Client) vugu.Builder {
	if problem := a.problemAt(clientAnchor(client.Name)); problem != nil || client.Error == "" {
		return problem
	}
	problem := &Problem{App: a, Name: client.Error}
	problem.Message = text.Verbatim(when(problem.explanation() == nil, client.Detail))
	if handler := a.sandbox.Handler(client.Name); !handler.Fault.Problem.IsZero() {
		problem.Message = handler.Fault.Message(handler.File)
	}
	return problem
}

func valueOf(overrides []view.Override, name string) string {
	for _, override := range overrides {
		if override.Name == name {
			return override.Value
		}
	}
	return ""
}
