package ui

import (
	"time"

	"github.com/vugu/vugu"
)

// Host is everything the page needs from a browser. Package wasm implements it with JavaScript, and
// [Headless] in memory. No method blocks, and callbacks run between frames, each followed by a render.
//
// In the other direction, the browser and the pre-renderer call:
//
//	app := ui.NewApp(host)
//	app.Root()                  // the component tree, built again for every render
//	app.Frame(elapsed, budget)  // each animation frame in sight; true asks for a render
//	app.AfterRender()           // the document is current: focus, scroll and measure here
//	app.QueueScript(s, answer)  // kafkaSandbox.run: full speed, answers now or after some Yields
//	app.Recover(cause)          // one of these, or a handler, has panicked
//
// Frame moves the simulation on by elapsed real time, working for about budget at most. It is also called,
// with no elapsed time, before the first render and after handlers, callbacks and QueueScript; a render
// then follows whatever it returns.
type Host interface {
	Outside
	Editing
	Keeping

	// Clock is the real time since some fixed moment. It paces work, and never decides a result.
	Clock() time.Duration
	// Yield calls resume as soon as the browser has had a turn, even while the page is hidden or out of sight. Unlike
	// other callbacks, it is followed by a render only if it reports a change.
	Yield(resume func() (changed bool))

	// Load gives what Store kept under key.
	Load(key string) (value string, found bool)
	// Store keeps value across reloads, or forgets the key if value is empty. It fails where storage is blocked or full.
	Store(key, value string) error

	// Address is the page's URL without its fragment.
	Address() string
	// Fragment is what follows "#" in the address, not decoded. It is cheap enough to poll every frame.
	Fragment() string
	// SetFragment changes the address without adding to the history. A sandboxed frame may refuse.
	SetFragment(fragment string)
	// Languages are the user's language tags, such as "ru-RU", best first.
	Languages() []string
	// Viewport is cheap enough to poll every frame. A change causes a render.
	Viewport() Viewport
	// SetDocument sets the tab's title and the root element's lang and data-theme. An empty theme follows the system.
	SetDocument(title, language, theme string)

	// Focus moves the keyboard focus to the element with this id, if there is one.
	Focus(id string)
	// SetCaret puts a text field's caret after the first offset bytes of its value.
	SetCaret(id string, offset int)
	// ShowModal opens a <dialog> as a modal, unless it is open. Leaving it out of the next render closes it.
	ShowModal(id string)
	// Reveal scrolls just enough to bring an element into view.
	Reveal(id string)
	// Scroll tells how far an element is scrolled.
	Scroll(id string) Scroll
	// ScrollTo scrolls inside an element. Values past the end stop at the end.
	ScrollTo(id string, left, top float64)
	// Place measures an element from the top left corner of the viewport.
	Place(id string) Box
	// Boxes measures the elements with a data-anchor attribute inside the element with this id, by that
	// attribute's value and from the container's top left corner. The container's own size is under "".
	Boxes(id string) map[string]Box
	// HasSelection reports whether the user has selected text, which Ctrl-C should then copy.
	HasSelection() bool

	// ReadFiles reads the files of a file input's change event, a drop or a paste, and calls done with all of
	// them. It reports whether there were any. Files of more than limit bytes are not read.
	ReadFiles(event vugu.DOMEvent, limit int, done func([]File)) bool
	// Download offers data as a file. A sandboxed frame may drop it without telling.
	Download(name, mediaType string, data []byte)
	// Copy puts text on the clipboard, and tells done whether the browser allowed it.
	Copy(text string, done func(copied bool))
}

// Viewport is the size of the window or frame, in CSS pixels, and the user's wishes for it.
type Viewport struct {
	Width, Height int
	ReducedMotion bool
	Dark          bool
}

// Box is a rectangle in CSS pixels.
type Box struct{ X, Y, Width, Height float64 }

// Scroll is the position of a scrolling element and the furthest it can go, in CSS pixels.
type Scroll struct{ Left, Top, MaxLeft, MaxTop float64 }

// File is a file that the user picked, dropped or pasted.
type File struct {
	Name string
	Size int
	Data []byte // nil if Size is past the limit, or Err is set
	Err  error
}
