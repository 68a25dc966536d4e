//go:build js

package screen

import "kafkasandbox/wasm/jsvalue"

// markProperty holds the id that package diff gave an element with handlers.
const markProperty = "kafkaSandboxMark"

// document is the browser's DOM as a diff.Document.
type document struct{ listener jsvalue.Value }

func (document) CreateElement(tag string, svg bool) jsvalue.Value {
	if svg {
		return jsvalue.Document.Call("createElementNS", "http://www.w3.org/2000/svg", tag)
	}
	return jsvalue.Document.Call("createElement", tag)
}

func (document) CreateText(text string) jsvalue.Value {
	return jsvalue.Document.Call("createTextNode", text)
}

func (document) SetText(node jsvalue.Value, text string) { node.Set("data", text) }

func (document) SetInnerHTML(element jsvalue.Value, html string) { element.Set("innerHTML", html) }

func (document) SetAttribute(element jsvalue.Value, name, value string) {
	element.Call("setAttribute", name, value)
}

func (document) RemoveAttribute(element jsvalue.Value, name string) {
	element.Call("removeAttribute", name)
}

func (document) SetValue(control jsvalue.Value, value string) {
	// Writing even the same text would break off an input method's composition.
	if control.Get("value").String() != value {
		control.Set("value", value)
	}
}

func (document) SetChecked(control jsvalue.Value, checked bool) { control.Set("checked", checked) }

func (document) Append(parent, child jsvalue.Value) { parent.Call("appendChild", child) }

func (document) InsertBefore(parent, child, sibling jsvalue.Value) {
	parent.Call("insertBefore", child, sibling)
}

func (document) Remove(node jsvalue.Value) { node.Call("remove") }

// Listen captures, to hear the events that do not bubble too.
func (d document) Listen(eventType string) {
	jsvalue.Document.Call("addEventListener", eventType, d.listener, jsvalue.Object{"capture": true, "passive": false})
}

func (document) Mark(element jsvalue.Value, id int) { element.Set(markProperty, id) }

// keepingFocus gives the focus back if change took it by moving its element.
func keepingFocus(change func()) {
	focused := jsvalue.Document.Get("activeElement")
	change()
	if !focused.Missing() && !focused.Is(jsvalue.Document.Get("activeElement")) && focused.Get("isConnected").Truthy() {
		focused.Call("focus", jsvalue.Object{"preventScroll": true})
	}
}
