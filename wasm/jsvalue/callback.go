//go:build js

package jsvalue

import (
	"errors"

	"github.com/hack-pad/safejs"
)

// Func makes a JavaScript function of one argument, which lasts as long as the page.
func Func(body func(arg Value) any) Value { return Value{guarded(body).Value()} }

func guarded(body func(arg Value) any) safejs.Func {
	return reported(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) (result any) {
		var arg Value
		if len(args) > 0 {
			arg.safe = args[0]
		}
		_ = Guard(func() { result = unwrap(body(arg)) }) // It is on the console.
		return result
	}))
}

// Callback is [Func] for a function that gives nothing.
func Callback(body func(arg Value)) Value {
	return Func(func(arg Value) any {
		body(arg)
		return nil
	})
}

// On listens to an event for as long as the page lasts.
func (v Value) On(eventType string, listener func(event Value)) {
	v.Call("addEventListener", eventType, Callback(listener))
}

// Then calls settled once, with the promise's value or its reason for failing.
func (v Value) Then(settled func(Value, error)) {
	var fulfilled, rejected safejs.Func
	settle := func(value Value, err error) any {
		fulfilled.Release()
		rejected.Release()
		settled(value, err)
		return nil
	}
	fulfilled = guarded(func(value Value) any { return settle(value, nil) })
	rejected = guarded(func(reason Value) any { return settle(Value{}, errors.New(Window.Call("String", reason).String())) })
	v.Call("then", fulfilled, rejected)
}
