package ui

import (
	"time"

	"github.com/vugu/vugu"
)

// Headless is a [Host] with no browser behind it, for the pre-renderer and for tests: a laptop's window in
// which nothing has a size and nothing can be picked. Its fields say what it answers and what it was asked.
type Headless struct {
	HeadlessOutside
	HeadlessEditing
	HeadlessKeeping

	URL, Hash string
	Tags      []string
	Window    Viewport

	Stored                 map[string]string
	Downloads              map[string][]byte
	Title, Language, Theme string
	Focused, Clipboard     string

	// While Yielding is set, work that yields waits in Resume. Otherwise it goes on at once.
	Yielding bool
	Resume   func() (changed bool)

	clock time.Duration
}

// NewHeadless gives an English-speaking host of 1366×768 with empty storage.
func NewHeadless() *Headless {
	return &Headless{
		Tags:      []string{"en"},
		Window:    Viewport{Width: 1366, Height: 768},
		Stored:    map[string]string{},
		Downloads: map[string][]byte{},
	}
}

// Clock implements [Host]. It moves a little at each look, so that work is cut at the same places in every run.
func (h *Headless) Clock() time.Duration {
	h.clock += 100 * time.Microsecond
	return h.clock
}

// Yield implements [Host].
func (h *Headless) Yield(resume func() bool) {
	if h.Resume = resume; !h.Yielding {
		resume()
	}
}

// Load implements [Host].
func (h *Headless) Load(key string) (string, bool) {
	value, found := h.Stored[key]
	return value, found
}

// Store implements [Host].
func (h *Headless) Store(key, value string) error {
	if value == "" {
		delete(h.Stored, key)
	} else {
		h.Stored[key] = value
	}
	return nil
}

// Address implements [Host].
func (h *Headless) Address() string { return h.URL }

// Fragment implements [Host].
func (h *Headless) Fragment() string { return h.Hash }

// SetFragment implements [Host].
func (h *Headless) SetFragment(fragment string) { h.Hash = fragment }

// Languages implements [Host].
func (h *Headless) Languages() []string { return h.Tags }

// Viewport implements [Host].
func (h *Headless) Viewport() Viewport { return h.Window }

// SetDocument implements [Host].
func (h *Headless) SetDocument(title, language, theme string) {
	h.Title, h.Language, h.Theme = title, language, theme
}

// Focus implements [Host].
func (h *Headless) Focus(id string) { h.Focused = id }

// SetCaret implements [Host].
func (*Headless) SetCaret(string, int) {}

// ShowModal implements [Host].
func (*Headless) ShowModal(string) {}

// Reveal implements [Host].
func (*Headless) Reveal(string) {}

// Scroll implements [Host].
func (*Headless) Scroll(string) Scroll { return Scroll{} }

// ScrollTo implements [Host].
func (*Headless) ScrollTo(string, float64, float64) {}

// Place implements [Host].
func (*Headless) Place(string) Box { return Box{} }

// Boxes implements [Host].
func (*Headless) Boxes(string) map[string]Box { return nil }

// HasSelection implements [Host].
func (*Headless) HasSelection() bool { return false }

// ReadFiles implements [Host].
func (*Headless) ReadFiles(vugu.DOMEvent, int, func([]File)) bool { return false }

// Download implements [Host].
func (h *Headless) Download(name, _ string, data []byte) { h.Downloads[name] = data }

// Copy implements [Host].
func (h *Headless) Copy(text string, done func(bool)) {
	h.Clipboard = text
	done(true)
}
