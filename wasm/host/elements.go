//go:build js

package host

import (
	"kafkasandbox/ui"
	"kafkasandbox/wasm/jsvalue"
)

// withElement does nothing if the element is not on the page: the render that asked for it may have left it out.
func withElement(id string, use func(element jsvalue.Value)) {
	if element := jsvalue.Document.Call("getElementById", id); !element.Missing() {
		use(element)
	}
}

// Focus implements [ui.Host].
func (*Browser) Focus(id string) {
	if inUse() {
		withElement(id, func(element jsvalue.Value) { element.Call("focus") })
	}
}

// SetCaret implements [ui.Host].
func (*Browser) SetCaret(id string, offset int) {
	withElement(id, func(field jsvalue.Value) { selectBytes(field, offset, offset) })
}

// ShowModal implements [ui.Host].
func (*Browser) ShowModal(id string) {
	withElement(id, func(dialog jsvalue.Value) {
		if !dialog.Get("open").Truthy() {
			dialog.Call("showModal")
		}
	})
}

// Reveal implements [ui.Host].
func (*Browser) Reveal(id string) {
	if !inUse() {
		return
	}
	withElement(id, func(element jsvalue.Value) {
		element.Call("scrollIntoView", jsvalue.Object{"block": "nearest", "inline": "nearest"})
	})
}

// Scroll implements [ui.Host].
func (*Browser) Scroll(id string) (scroll ui.Scroll) {
	withElement(id, func(element jsvalue.Value) {
		read := func(name string) float64 { return element.Get(name).Float() }
		scroll = ui.Scroll{
			Left: read("scrollLeft"), MaxLeft: read("scrollWidth") - read("clientWidth"),
			Top: read("scrollTop"), MaxTop: read("scrollHeight") - read("clientHeight"),
		}
	})
	return scroll
}

// ScrollTo implements [ui.Host].
func (*Browser) ScrollTo(id string, left, top float64) {
	const furthest = 1 << 24 // browsers take infinity, and some take any huge number, for 0
	withElement(id, func(element jsvalue.Value) { element.Call("scrollTo", min(left, furthest), min(top, furthest)) })
}

// Place implements [ui.Host].
func (*Browser) Place(id string) (box ui.Box) {
	withElement(id, func(element jsvalue.Value) { box = measure(element) })
	return box
}

// Boxes implements [ui.Host].
func (*Browser) Boxes(id string) map[string]ui.Box {
	boxes := map[string]ui.Box{}
	withElement(id, func(container jsvalue.Value) {
		origin := measure(container)
		boxes[""] = ui.Box{Width: origin.Width, Height: origin.Height}
		for _, anchor := range container.Call("querySelectorAll", "[data-anchor]").Items() {
			box := measure(anchor)
			box.X -= origin.X
			box.Y -= origin.Y
			boxes[anchor.Call("getAttribute", "data-anchor").String()] = box
		}
	})
	return boxes
}

func measure(element jsvalue.Value) ui.Box {
	rect := element.Call("getBoundingClientRect")
	return ui.Box{
		X: rect.Get("x").Float(), Y: rect.Get("y").Float(),
		Width: rect.Get("width").Float(), Height: rect.Get("height").Float(),
	}
}

// HasSelection implements [ui.Host].
func (*Browser) HasSelection() bool {
	// Firefox leaves text selected inside a field out of the document's selection.
	if field := jsvalue.Document.Get("activeElement"); !field.Missing() && !field.Get("selectionStart").Is(field.Get("selectionEnd")) {
		return true
	}
	selection := jsvalue.Document.Call("getSelection")
	return !selection.Missing() && selection.Get("type").String() == "Range"
}
