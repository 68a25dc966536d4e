//go:build js

package host

import "kafkasandbox/wasm/jsvalue"

// Embedder implements [ui.Outside].
func (*Browser) Embedder() (site string, framed bool) {
	return jsvalue.Document.Get("referrer").String(), !jsvalue.Window.Get("parent").Is(jsvalue.Window)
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
