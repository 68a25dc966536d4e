//go:build js

package host

import (
	"unicode/utf16"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/jsvalue"
)

// Selection implements [ui.Editing].
func (*Browser) Selection(id string) (from, to int) {
	withElement(id, func(field jsvalue.Value) {
		units := utf16.Encode([]rune(field.Get("value").String()))
		bytesBefore := func(end string) int { return len(string(utf16.Decode(units[:min(field.Get(end).Int(), len(units))]))) }
		from, to = bytesBefore("selectionStart"), bytesBefore("selectionEnd")
	})
	return from, to
}

// Edit implements [ui.Editing]. Only execCommand keeps the field's history for Undo.
func (*Browser) Edit(id string, edit ui.TextEdit) {
	withElement(id, func(field jsvalue.Value) {
		field.Call("focus")
		selectBytes(field, edit.From, edit.To)
		jsvalue.Document.Call("execCommand", "insertText", false, edit.With)
		selectBytes(field, edit.Start, edit.End)
	})
}

func selectBytes(field jsvalue.Value, from, to int) {
	value := field.Get("value").String()
	units := func(offset int) int { return len(utf16.Encode([]rune(value[:min(offset, len(value))]))) }
	field.Call("setSelectionRange", units(from), units(to))
}
