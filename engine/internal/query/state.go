package query

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/handler"
)

// The fields that tell of handlers.

var stateFields = []field{
	{word: "stored", help: "help.group.stored", argument: command.StateKeys, read: func(a *asked) Value {
		return word(a.state().Value(a.argument))
	}},
	{word: "stored-count", help: "help.group.stored-count", argument: command.StateKeys, read: func(a *asked) Value {
		count := a.state().Count(a.argument)
		return numberIf(count, count >= 0)
	}},
}

var codeFields = []field{
	{word: "handler", help: "help.consumer.its-handler", read: func(a *asked) Value { return word(a.consumer().Options.Handler.Name) }},
	{word: "printed", help: "help.consumer.printed", read: func(a *asked) Value {
		if lines := a.consumer().Code.Printed; len(lines) > 0 {
			return word(lines[len(lines)-1])
		}
		return none
	}},
	{word: "error-line", help: "help.consumer.error-line", read: func(a *asked) Value {
		if fault := a.consumer().Code.Fault; fault != nil {
			return numberIf(fault.Line, fault.Line > 0)
		}
		return none
	}},
}

func (a *asked) state() *handler.State {
	if db := a.Env.Databases[a.name]; db != nil {
		return &db.State
	}
	return &handler.State{}
}
