package ui

// Outside is the part of a [Host] that reaches past the page: to the page that embeds it, and to other windows.
type Outside interface {
	// Embedder says whether the page is in a frame, and names the embedding site if the browser tells it.
	Embedder() (site string, framed bool)
	// OpenWindow opens an address in a new tab, and reports whether the browser allowed it.
	OpenWindow(address string) bool
	// Select focuses a text field and selects its text.
	Select(id string)
}

// HeadlessOutside is the [Outside] of a [Headless].
type HeadlessOutside struct {
	Framed bool
	Site   string
	// Opened lists the addresses of the new tabs, which are refused if NoPopups is set.
	Opened   []string
	NoPopups bool
}

// Embedder implements [Outside].
func (h *HeadlessOutside) Embedder() (string, bool) { return h.Site, h.Framed }

// OpenWindow implements [Outside].
func (h *HeadlessOutside) OpenWindow(address string) bool {
	if !h.NoPopups {
		h.Opened = append(h.Opened, address)
	}
	return !h.NoPopups
}

// Select implements [Outside].
func (*HeadlessOutside) Select(string) {}
