//go:build js

package jsvalue

import (
	"errors"

	"github.com/hack-pad/safejs"
)

// Callback makes a JavaScript function of one argument, which lasts as long as the page.
func Callback(body func(arg Value)) Value { return Value{guarded(body).Value()} }

func guarded(body func(arg Value)) safejs.Func {
	return reported(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		var arg Value
		if len(args) > 0 {
			arg.safe = args[0]
		}
		_ = Guard(func() { body(arg) }) // It is on the console.
		return nil
	}))
}

// On listens to an event for as long as the page lasts.
func (v Value) On(eventType string, listener func(event Value)) {
	v.Call("addEventListener", eventType, Callback(listener))
}

// Then calls settled once, with the promise's value or its reason for failing.
func (v Value) Then(settled func(Value, error)) {
	var fulfilled, rejected safejs.Func
	settle := func(value Value, err error) {
		fulfilled.Release()
		rejected.Release()
		settled(value, err)
	}
	fulfilled = guarded(func(value Value) { settle(value, nil) })
	rejected = guarded(func(reason Value) { settle(Value{}, errors.New(Window.Call("String", reason).String())) })
	v.Call("then", fulfilled, rejected)
}
