//go:build js

package screen

import (
	"strings"

	"kafkasandbox/wasm/jsvalue"
)

// deepestIndent bounds the white space that is taken for a template's own.
const deepestIndent = 40

// markProperty holds the id that package diff gave an element with handlers.
const markProperty = "kafkaSandboxMark"

// document is the browser's DOM as a diff.Document. Each string or node that crosses over costs Go a
// finalizer, so it keeps the templates' own words on the other side and prefers methods that return nothing.
type document struct{ listener jsvalue.Value }

func (document) CreateElement(tag string, svg bool) jsvalue.Value {
	if svg {
		return jsvalue.Document.Call("createElementNS", jsvalue.Word("http://www.w3.org/2000/svg"), jsvalue.Word(tag))
	}
	return jsvalue.Document.Call("createElement", jsvalue.Word(tag))
}

func (document) CreateText(text string) jsvalue.Value {
	if len(text) <= deepestIndent && strings.Trim(text, "\n ") == "" {
		return jsvalue.Document.Call("createTextNode", jsvalue.Word(text))
	}
	return jsvalue.Document.Call("createTextNode", text)
}

func (document) SetText(node jsvalue.Value, text string) { node.Set("data", text) }

func (document) SetInnerHTML(element jsvalue.Value, html string) { element.Set("innerHTML", html) }

func (document) SetAttribute(element jsvalue.Value, name, value string) {
	element.Call("setAttribute", jsvalue.Word(name), value)
}

func (document) RemoveAttribute(element jsvalue.Value, name string) {
	element.Call("removeAttribute", jsvalue.Word(name))
}

func (document) SetValue(control jsvalue.Value, value string) {
	// Writing even the same text would break off an input method's composition.
	if control.Get("value").String() != value {
		control.Set("value", value)
	}
}

func (document) SetChecked(control jsvalue.Value, checked bool) { control.Set("checked", checked) }

func (document) Append(parent, child jsvalue.Value) { parent.Call("append", child) }

func (document) InsertBefore(child, sibling jsvalue.Value) { sibling.Call("before", child) }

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
