//go:build js

package screen

import (
	"github.com/vugu/vugu"

	"kafkasandbox/wasm/jsvalue"
)

// continuous events can come many times a frame, so their render waits for the next one.
var continuous = map[string]bool{
	"scroll": true, "wheel": true, "pointermove": true, "mousemove": true, "touchmove": true, "dragover": true,
}

// dispatch is the page's one listener.
func (s *Screen) dispatch(raw jsvalue.Value) {
	if s.patching || s.tree == nil {
		return
	}
	event := &Event{Raw: raw, eventType: raw.Get("type").String(), bubbles: raw.Get("bubbles").Truthy()}
	mark := nearestMark(raw.Get("target"), event.bubbles)
	if mark == 0 && !event.bubbles {
		return
	}
	handled := true // if a handler panics, it may have changed something first
	s.enter(func() { handled = s.tree.Dispatch(mark, event) })
	s.stale = s.stale || handled
	if handled && !continuous[event.eventType] {
		s.catchUp()
	}
}

func nearestMark(node jsvalue.Value, climb bool) int {
	for ; !node.Missing(); node = node.Get("parentNode") {
		if mark := node.Get(markProperty).Int(); mark != 0 || !climb {
			return mark
		}
	}
	return 0
}

// Event is the vugu.DOMEvent that handlers get. It reads a property only when asked for it.
type Event struct {
	// Nil: the methods that hand out Vugu's own JavaScript values and locks are not offered.
	vugu.DOMEvent

	Raw       jsvalue.Value
	eventType string
	bubbles   bool
	stopped   bool
}

// Type implements diff.Event.
func (e *Event) Type() string { return e.eventType }

// Bubbles implements diff.Event.
func (e *Event) Bubbles() bool { return e.bubbles }

// Stopped implements diff.Event.
func (e *Event) Stopped() bool { return e.stopped }

// StopPropagation keeps the event from the handlers of the elements around this one.
func (e *Event) StopPropagation() { e.stopped = true }

// PreventDefault keeps the browser from acting on the event.
func (e *Event) PreventDefault() { e.Raw.Call("preventDefault") }

// Prop follows a path of properties to a string, number or boolean. Under "clipboardData" stand media types.
func (e *Event) Prop(path ...string) any {
	value := e.Raw
	for i, name := range path {
		switch {
		case value.Missing():
			return nil
		case i == 1 && path[0] == "clipboardData":
			value = value.Call("getData", name)
		default:
			value = value.Get(name)
		}
	}
	return value.Primitive()
}

// PropString is Prop for a string.
func (e *Event) PropString(path ...string) string { return orZero[string](e.Prop(path...)) }

// PropFloat64 is Prop for a number.
func (e *Event) PropFloat64(path ...string) float64 { return orZero[float64](e.Prop(path...)) }

// PropBool is Prop for a boolean.
func (e *Event) PropBool(path ...string) bool { return orZero[bool](e.Prop(path...)) }

func orZero[T any](value any) T {
	typed, _ := value.(T)
	return typed
}
