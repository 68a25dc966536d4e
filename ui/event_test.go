package ui

import (
	"testing"

	"github.com/vugu/vugu"
)

// props are an event's properties under their JavaScript names; "target" holds props of its own.
type props = map[string]any

// fakeEvent is an event to hand to a handler in a native test.
type fakeEvent struct {
	vugu.DOMEvent
	prevented, stopped bool
}

func newFakeEvent(p props) *fakeEvent { return &fakeEvent{DOMEvent: vugu.NewDOMEvent(nil, p)} }

func (e *fakeEvent) PreventDefault()  { e.prevented = true }
func (e *fakeEvent) StopPropagation() { e.stopped = true }

func TestCaretCountsBytesWhereTheBrowserCountsUTF16(t *testing.T) {
	for units, want := range map[float64]string{0: "", 1: "я", 3: "я𝄞", 4: "я𝄞z", 9: "я𝄞z"} {
		event := Event{newFakeEvent(props{"target": props{"value": "я𝄞z", "selectionStart": units}})}
		if got := event.Value()[:event.Caret()]; got != want {
			t.Errorf("before a caret at %v stands %q, want %q", units, got, want)
		}
	}
}
