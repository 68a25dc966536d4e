//go:build js

// Package host is ui.Host in a browser. Nothing in it needs more than a frame with allow-scripts: what such a
// frame blocks is reported to the caller. It leaves rendering and events to package screen.
package host

import (
	"strings"
	"time"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/jsvalue"
)

// Screen is what the host passes work through that happens later in the browser.
type Screen interface {
	// Update renders after the work.
	Update(work func())
	// Work renders only after a change, and without hurry.
	Work(work func() (changed bool))
}

// Browser implements [ui.Host].
type Browser struct {
	screen   Screen
	turns    turns
	viewport ui.Viewport
	address  string
	fragment string
}

var _ ui.Host = (*Browser)(nil)

// New gives the host.
func New(screen Screen) *Browser {
	b := &Browser{screen: screen}
	b.openTurns()
	dark := jsvalue.Window.Call("matchMedia", "(prefers-color-scheme: dark)")
	still := jsvalue.Window.Call("matchMedia", "(prefers-reduced-motion: reduce)")
	read := func() {
		b.address, b.fragment, _ = strings.Cut(jsvalue.Window.Get("location", "href").String(), "#")
		b.viewport = ui.Viewport{
			Width:         jsvalue.Window.Get("innerWidth").Int(),
			Height:        jsvalue.Window.Get("innerHeight").Int(),
			ReducedMotion: still.Get("matches").Truthy(),
			Dark:          dark.Get("matches").Truthy(),
		}
	}
	read()
	changed := func(jsvalue.Value) { screen.Update(read) }
	jsvalue.Window.On("resize", changed)
	jsvalue.Window.On("hashchange", changed)
	dark.On("change", changed)
	still.On("change", changed)
	return b
}

var started = time.Now()

// Clock implements [ui.Host].
func (*Browser) Clock() time.Duration { return time.Since(started) }

// Address implements [ui.Host].
func (b *Browser) Address() string { return b.address }

// Fragment implements [ui.Host].
func (b *Browser) Fragment() string { return b.fragment }

// SetFragment implements [ui.Host].
func (b *Browser) SetFragment(fragment string) {
	address := strings.TrimSuffix(b.address+"#"+fragment, "#")
	if _, err := jsvalue.Window.Get("history").TryCall("replaceState", nil, "", address); err == nil {
		b.fragment = fragment
	}
}

// Viewport implements [ui.Host].
func (b *Browser) Viewport() ui.Viewport { return b.viewport }

// Languages implements [ui.Host].
func (*Browser) Languages() []string {
	var tags []string
	for _, tag := range jsvalue.Window.Get("navigator", "languages").Items() {
		tags = append(tags, tag.String())
	}
	return tags
}

// SetDocument implements [ui.Host].
func (*Browser) SetDocument(title, language, theme string) {
	jsvalue.Document.Set("title", title)
	root := jsvalue.Document.Get("documentElement")
	root.Set("lang", language)
	if theme == "" {
		root.Call("removeAttribute", "data-theme")
	} else {
		root.Call("setAttribute", "data-theme", theme)
	}
}

// Load implements [ui.Host].
func (*Browser) Load(key string) (string, bool) {
	value, err := lastingStorage.call("getItem", key)
	return value.String(), err == nil && !value.Missing()
}

// Store implements [ui.Host].
func (*Browser) Store(key, value string) error { return lastingStorage.Store(key, value) }
