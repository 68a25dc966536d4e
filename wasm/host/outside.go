//go:build js

package host

import (
	"kafkasandbox/ui/hostapi"
	"kafkasandbox/ui/scorm"
	"kafkasandbox/wasm/jsvalue"
)

// mostParents bounds the search for a SCORM API.
const mostParents = 10

var (
	parent = jsvalue.Window.Get("parent")
	framed = !parent.Is(jsvalue.Window)
)

// inUse is false in a frame that the user is not in. Moving its focus or scrolling would move the embedding page.
func inUse() bool { return !framed || jsvalue.Document.Call("hasFocus").Truthy() }

// Embedder implements [ui.Outside].
func (*Browser) Embedder() (string, bool) { return jsvalue.Document.Get("referrer").String(), framed }

// Post implements [ui.Outside]. Any origin will do: the parent cannot go elsewhere without ending this page.
func (*Browser) Post(message string) {
	parent.Call("postMessage", jsvalue.Window.Get("JSON").Call("parse", message), "*")
}

// OnMessage implements [ui.Outside].
func (b *Browser) OnMessage(receive func(message string)) {
	jsvalue.Window.On("message", func(event jsvalue.Value) {
		if !event.Get("source").Is(parent) {
			return
		}
		// Reading a property fails on anything but an object, and JSON fails on an object with a cycle.
		marker, err := event.Get("data").TryGet(hostapi.Marker)
		if err != nil || marker.Missing() {
			return
		}
		if message, err := jsvalue.Window.Get("JSON").TryCall("stringify", event.Get("data")); err == nil {
			b.screen.Update(func() { receive(message.String()) })
		}
	})
}

// LMS implements [ui.Outside].
func (*Browser) LMS() scorm.API {
	for _, window := range []jsvalue.Value{jsvalue.Window, jsvalue.Window.Get("opener"), jsvalue.Window.Get("top", "opener")} {
		for level := 0; level <= mostParents && !window.Missing(); level++ {
			// A window of another origin refuses to be read.
			if api, err := window.TryGet("API"); err == nil && !api.Missing() && !api.Get("LMSInitialize").Missing() {
				return callerOf(api)
			}
			window = window.Get("parent")
		}
	}
	return nil
}

func callerOf(api jsvalue.Value) scorm.API {
	return func(method string, args ...string) string {
		values := make([]any, len(args))
		for i, arg := range args {
			values[i] = arg
		}
		answer := api.Call(method, values...)
		if answer.Missing() {
			return ""
		}
		return jsvalue.Window.Call("String", answer).String() // Some systems answer with booleans and numbers.
	}
}

// OnLeave implements [ui.Outside].
func (b *Browser) OnLeave(leave func(closing bool)) {
	jsvalue.Window.On("pagehide", func(jsvalue.Value) { leave(true) })
	jsvalue.Document.On("visibilitychange", func(jsvalue.Value) {
		if jsvalue.Document.Get("hidden").Truthy() {
			b.screen.Update(func() { leave(false) })
		}
	})
}

// OpenWindow implements [ui.Outside].
func (*Browser) OpenWindow(address string) bool {
	opened, err := jsvalue.Window.TryCall("open", address, "_blank")
	return err == nil && !opened.Missing()
}

// Select implements [ui.Outside].
func (*Browser) Select(id string) {
	withElement(id, func(field jsvalue.Value) {
		field.Call("focus")
		field.Call("select")
	})
}
