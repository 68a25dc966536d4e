package diff

import "github.com/vugu/vugu"

// Event is an event on its way to the handlers.
type Event interface {
	vugu.DOMEvent
	Type() string
	Bubbles() bool
	// Stopped reports whether a handler has called StopPropagation.
	Stopped() bool
}

// listen makes n reachable by Dispatch. Handlers are looked up when an event comes, so a render that only
// replaces them costs the document nothing.
func (t *Tree[N]) listen(n *node[N]) {
	for _, handler := range n.shown.DOMEventHandlerSpecList {
		if !t.listening[handler.EventType] {
			t.listening[handler.EventType] = true
			t.doc.Listen(handler.EventType)
		}
		if n.mark == 0 {
			t.lastMark++
			n.mark = t.lastMark
			t.marked[n.mark] = n
			t.doc.Mark(n.dom, n.mark)
		}
	}
}

// Dispatch runs the handlers of the marked element and, if the event bubbles, those around it. Mark 0 stands
// for the rest of the page, whose events go to the root element. It reports whether any handler ran.
func (t *Tree[N]) Dispatch(mark int, event Event) (handled bool) {
	target := t.marked[mark]
	if mark == 0 && len(t.container.children) > 0 {
		target = t.container.children[0]
	}
	for n := target; n != nil; n = n.parent {
		for _, handler := range n.shown.DOMEventHandlerSpecList {
			if handler.EventType == event.Type() {
				handled = true
				n.edited = n.edited || event.Type() == "input" || event.Type() == "change"
				handler.Func(event)
			}
		}
		if !event.Bubbles() || event.Stopped() {
			break
		}
	}
	return handled
}
