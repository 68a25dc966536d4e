//go:build js

package host

import (
	"sync"

	"kafkasandbox/wasm/jsvalue"
)

// arrived is the document as it came, before the first render. A clone shares its text with the original.
// The window keeps it, because after a crash the program starts again in a document that it has drawn in.
var arrived = func() jsvalue.Value {
	const name = "kafkaSandboxArrived"
	if jsvalue.Window.Get(name).Missing() {
		jsvalue.Window.Set(name, jsvalue.Document.Get("documentElement").Call("cloneNode", true))
	}
	return jsvalue.Window.Get(name)
}()

// The byte-order mark overrules a server that announces another encoding.
const prologue = "\uFEFF<!DOCTYPE html>\n"

var source = sync.OnceValue(func() jsvalue.Value {
	arrived.Call("querySelector", "#loading").Set("value", 0)
	return arrived.Get("outerHTML")
})

var copyAddress = sync.OnceValue(func() string {
	blob := jsvalue.Window.Get("Blob").New([]any{prologue, source()}, jsvalue.Object{"type": "text/html"})
	return jsvalue.Window.Get("URL").Call("createObjectURL", blob).String()
})

// Source implements [ui.Outside].
func (*Browser) Source() string { return prologue + source().String() }

// SourceText implements [ui.Outside].
func (*Browser) SourceText(id string) string {
	return arrived.Call("querySelector", "#"+id).Get("textContent").String()
}

// CopyAddress implements [ui.Outside].
func (*Browser) CopyAddress() string { return copyAddress() }
