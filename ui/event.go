package ui

import (
	"unicode/utf16"

	"github.com/vugu/vugu"
)

// Event reads a browser event without JavaScript. In a template: @keydown="c.onKey(Event{event})".
// PreventDefault and StopPropagation are Vugu's own; its JSEvent and EventEnv methods are not offered.
type Event struct{ vugu.DOMEvent }

// Value is the text of the field, or the choice of the select, that the event happened in.
func (e Event) Value() string { return e.PropString("target", "value") }

// Checked is the state of the checkbox or radio button.
func (e Event) Checked() bool { return e.PropBool("target", "checked") }

// Caret is how many bytes of Value stand before the caret.
func (e Event) Caret() int {
	units := utf16.Encode([]rune(e.Value()))
	before := min(int(e.PropFloat64("target", "selectionStart")), len(units))
	return len(string(utf16.Decode(units[:before])))
}

// Key is what the key types or does: "a", "Enter", "ArrowUp".
func (e Event) Key() string { return e.PropString("key") }

// Code is the physical key, such as "KeyC", which is the same on a Cyrillic layout.
func (e Event) Code() string { return e.PropString("code") }

// Ctrl reports whether Control was held.
func (e Event) Ctrl() bool { return e.PropBool("ctrlKey") }

// Shift reports whether Shift was held.
func (e Event) Shift() bool { return e.PropBool("shiftKey") }

// Alt reports whether Alt or Option was held.
func (e Event) Alt() bool { return e.PropBool("altKey") }

// Meta reports whether Command or the Windows key was held.
func (e Event) Meta() bool { return e.PropBool("metaKey") }

// Pointer is the pointer's place in the viewport, in CSS pixels.
func (e Event) Pointer() (x, y float64) { return e.PropFloat64("clientX"), e.PropFloat64("clientY") }

// PastedText is the text of a paste, with the line breaks that a one-line field would drop.
func (e Event) PastedText() string { return e.PropString("clipboardData", "text/plain") }
