//go:build js

package host

import "kafkasandbox/wasm/jsvalue"

// turns wakes work by a message to the page itself. A hidden frame gets no animation frames, and its timers are slowed.
type turns struct {
	port    jsvalue.Value
	waiting []func() bool
}

func (b *Browser) openTurns() {
	channel := jsvalue.Window.Get("MessageChannel").New()
	b.turns.port = channel.Get("port2")
	channel.Get("port1").Set("onmessage", jsvalue.Callback(func(jsvalue.Value) {
		resume := b.turns.waiting[0]
		b.turns.waiting = b.turns.waiting[1:]
		b.screen.Work(resume)
	}))
}

// Yield implements [ui.Host].
func (b *Browser) Yield(resume func() (changed bool)) {
	b.turns.waiting = append(b.turns.waiting, resume)
	b.turns.port.Call("postMessage", nil)
}
