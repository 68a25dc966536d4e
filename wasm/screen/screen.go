//go:build js

// Package screen keeps an application on the page: one animation-frame loop, the DOM behind package diff,
// events, and kafkaSandbox.run. It leaves what is shown to the [App].
package screen

import (
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/wasm/diff"
	"kafkasandbox/wasm/jsvalue"
)

// App is what a screen shows; ui.Host describes the calls.
type App interface {
	Root() vugu.Builder
	Frame(elapsed, budget time.Duration) (changed bool)
	AfterRender()
	QueueScript(script string, answer func(ok bool, output string))
	Recover(cause string)
}

const (
	// engineBudget leaves half of a 60 Hz frame to rendering and to the browser.
	engineBudget = 8 * time.Millisecond
	// longestFrame keeps a stall, or a tab that was hidden, from making the simulation leap.
	longestFrame = 250 * time.Millisecond
)

// Screen is the page's element #app and the application in it.
type Screen struct {
	app       App
	container jsvalue.Value
	builder   vugu.BuildEnv
	tree      *diff.Tree[jsvalue.Value]
	listener  jsvalue.Value
	onFrame   jsvalue.Value
	onIdle    jsvalue.Value

	depth     int  // calls into the application that are under way; focus() in a handler starts another
	patching  bool // events now come from our own changes, such as removing the focused field
	stale     bool // the document is behind the application
	inSight   bool
	offSlide  bool // a reveal.js deck has moved on to another slide
	scheduled bool
	panicked  error   // the application has yet to recover from it
	lastFrame float64 // the browser's clock in milliseconds; 0 after a pause
}

// Run shows app in place of the pre-rendered picture, tells the loader so, and never returns.
func (s *Screen) Run(app App) {
	s.app = app
	s.container = jsvalue.Document.Call("getElementById", "app")
	s.listener = jsvalue.Callback(s.dispatch)
	s.onFrame = jsvalue.Callback(s.frame)
	s.onIdle = jsvalue.Callback(func(jsvalue.Value) { s.catchUp() })
	s.Update(func() {})
	s.watchSight()
	jsvalue.Window.Call("kafkaSandboxStarted", jsvalue.Callback(s.runScript))
	select {}
}

// Update runs work, which may change the application, and shows the result at once.
func (s *Screen) Update(work func()) {
	s.stale = true
	s.enter(work)
	s.catchUp()
}

// Work is Update for a script. Its answer does not wait for the picture, and scripts that follow each other share a render.
func (s *Screen) Work(work func() (changed bool)) {
	s.enter(func() { s.stale = work() || s.stale })
	if s.mend(); s.stale {
		jsvalue.Window.Call("setTimeout", s.onIdle)
	}
}

func (s *Screen) enter(work func()) {
	s.depth++
	if panicked := jsvalue.Guard(work); panicked != nil {
		s.panicked = panicked
	}
	s.depth--
}

// catchUp renders without waiting for an animation frame, which a frame out of sight never gets.
func (s *Screen) catchUp() {
	// A render can end in an event, as an edit of a field does, and the next key must meet handlers that know of it.
	for range 2 {
		if s.stale && s.depth == 0 {
			s.step(0)
		}
	}
}

// mend is called only between calls into the application, once what panicked has been left.
func (s *Screen) mend() {
	if cause := s.panicked; cause != nil {
		s.panicked, s.stale = nil, true
		s.enter(func() { s.app.Recover(cause.Error()) })
	}
}

func (s *Screen) step(elapsed time.Duration) {
	s.mend()
	s.enter(func() { s.stale = s.app.Frame(elapsed, engineBudget) || s.stale })
	s.mend()
	if s.stale {
		s.stale = false
		s.enter(s.render)
	}
}

func (s *Screen) render() {
	results := s.builder.RunBuild(s.app.Root())
	s.patching = true
	if s.tree == nil {
		s.container.Call("replaceChildren")
		s.tree = diff.New(document{s.listener}, s.container)
	}
	patch := func() { s.tree.Render(results) }
	if jsvalue.Guard(func() { keepingFocus(patch) }) != nil {
		s.tree = nil // it no longer knows the document, so the next render starts afresh
	}
	s.patching = false
	s.app.AfterRender()
}

func (s *Screen) frame(timestamp jsvalue.Value) {
	s.scheduled = false
	if !s.inSight || s.offSlide {
		s.lastFrame = 0
		return
	}
	now := timestamp.Float()
	var elapsed time.Duration
	if s.lastFrame != 0 {
		elapsed = min(time.Duration((now-s.lastFrame)*float64(time.Millisecond)), longestFrame)
	}
	s.lastFrame = now
	s.schedule()
	s.step(elapsed)
}

func (s *Screen) schedule() {
	if s.inSight && !s.offSlide && !s.scheduled {
		s.scheduled = true
		jsvalue.Window.Call("requestAnimationFrame", s.onFrame)
	}
}

// watchSight runs the loop only while the page can be seen, so that an embed scrolled away costs nothing.
func (s *Screen) watchSight() {
	observer := jsvalue.Window.Get("IntersectionObserver").New(jsvalue.Callback(func(entries jsvalue.Value) {
		s.inSight = entries.Call("at", -1).Get("isIntersecting").Truthy()
		s.schedule()
	}))
	observer.Call("observe", jsvalue.Document.Get("documentElement"))
	jsvalue.Window.On("message", func(event jsvalue.Value) {
		if word := event.Get("data").String(); (word == "slide:stop" || word == "slide:start") && event.Get("source").Is(jsvalue.Window.Get("parent")) {
			s.offSlide = word == "slide:stop"
			s.schedule()
		}
	})
}

// runScript takes {script, answer} from the loader.
func (s *Screen) runScript(call jsvalue.Value) {
	s.Work(func() bool {
		s.app.QueueScript(call.Get("script").String(), func(ok bool, output string) {
			call.Call("answer", jsvalue.Object{"ok": ok, "output": output})
		})
		return true
	})
}
