//go:build js

package host

import (
	"github.com/vugu/vugu"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/jsvalue"
	"kafkasandbox/wasm/screen"
)

// ReadFiles implements [ui.Host].
func (b *Browser) ReadFiles(event vugu.DOMEvent, limit int, done func([]ui.File)) bool {
	sources := takeFiles(event)
	if len(sources) == 0 {
		return false
	}
	files := make([]ui.File, len(sources))
	waiting := len(files)
	for i, source := range sources {
		files[i] = ui.File{Name: source.Get("name").String(), Size: source.Get("size").Int()}
		fits := files[i].Size <= limit
		if !fits {
			source = source.Call("slice", 0, 0) // reads nothing, yet answers in turn like the others
		}
		source.Call("arrayBuffer").Then(func(buffer jsvalue.Value, err error) {
			if files[i].Err = err; fits && err == nil {
				files[i].Data = buffer.Bytes()
			}
			if waiting--; waiting == 0 {
				b.screen.Update(func() { done(files) })
			}
		})
	}
	return true
}

// takeFiles gives the files that event carries.
func takeFiles(event vugu.DOMEvent) []jsvalue.Value {
	if wrapped, ok := event.(ui.Event); ok {
		event = wrapped.DOMEvent
	}
	live, ok := event.(*screen.Event)
	if !ok {
		return nil
	}
	for _, name := range []string{"dataTransfer", "clipboardData"} {
		if transfer := live.Raw.Get(name); !transfer.Missing() {
			return transfer.Get("files").Items()
		}
	}
	input := live.Raw.Get("target")
	if input.Get("files").Missing() {
		return nil
	}
	files := input.Get("files").Items()
	input.Set("value", "") // or picking the same file again would not be a change
	return files
}

// Download implements [ui.Host].
func (*Browser) Download(name, mediaType string, data []byte) {
	const keepMillis = 60_000 // some browsers read the address only after asking where to save
	urls := jsvalue.Window.Get("URL")
	blob := jsvalue.Window.Get("Blob").New([]any{jsvalue.FromBytes(data)}, jsvalue.Object{"type": mediaType})
	address := urls.Call("createObjectURL", blob)
	link := jsvalue.Document.Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	jsvalue.Window.Call("setTimeout", urls.Get("revokeObjectURL"), keepMillis, address)
}

// Copy implements [ui.Host].
func (b *Browser) Copy(text string, done func(copied bool)) {
	clipboard := jsvalue.Window.Get("navigator", "clipboard")
	if clipboard.Missing() { // as it is over plain HTTP
		b.screen.Update(func() { done(false) })
		return
	}
	clipboard.Call("writeText", text).Then(func(_ jsvalue.Value, err error) {
		b.screen.Update(func() { done(err == nil) })
	})
}
