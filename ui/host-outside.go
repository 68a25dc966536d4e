package ui

import "kafkasandbox/ui/scorm"

// Outside is the part of a [Host] that reaches past the page: to the page that embeds it, to other windows, and to
// the file that it came from.
type Outside interface {
	// Embedder says whether the page is in a frame, and gives as much of the embedding page's address as the browser tells.
	Embedder() (address string, framed bool)
	// Post sends JSON to the embedding page, as an object.
	Post(message string)
	// OnMessage passes on the objects that the embedding page sends, as JSON. Other windows are not heard.
	OnMessage(receive func(message string))
	// LMS gives the SCORM 1.2 API of a window around or behind this one, or nil.
	LMS() scorm.API
	// OnLeave is called when the tab is hidden, and with closing when the page is about to go.
	OnLeave(leave func(closing bool))

	// OpenWindow opens an address in a new tab, and reports whether the browser allowed it.
	OpenWindow(address string) bool
	// Select focuses a text field and selects its text.
	Select(id string)

	// Source is the page's own file, made without a request.
	Source() string
	// SourceText is the text of one element of that file.
	SourceText(id string) string
	// CopyAddress is an address at which a frame finds a copy of the page, without a request.
	CopyAddress() string
}

// HeadlessOutside is the [Outside] of a [Headless].
type HeadlessOutside struct {
	Framed bool
	Site   string
	API    scorm.API
	// Posted lists the messages to the embedding page. Receive and Leave are the page's listeners.
	Posted  []string
	Receive func(message string)
	Leave   func(closing bool)
	// Opened lists the addresses of the new tabs, which are refused if NoPopups is set.
	Opened   []string
	NoPopups bool
	// Page is the page's file, and Texts are its elements by id.
	Page  string
	Texts map[string]string
}

// Embedder implements [Outside].
func (h *HeadlessOutside) Embedder() (string, bool) { return h.Site, h.Framed }

// Post implements [Outside].
func (h *HeadlessOutside) Post(message string) { h.Posted = append(h.Posted, message) }

// OnMessage implements [Outside].
func (h *HeadlessOutside) OnMessage(receive func(string)) { h.Receive = receive }

// LMS implements [Outside].
func (h *HeadlessOutside) LMS() scorm.API { return h.API }

// OnLeave implements [Outside].
func (h *HeadlessOutside) OnLeave(leave func(bool)) { h.Leave = leave }

// OpenWindow implements [Outside].
func (h *HeadlessOutside) OpenWindow(address string) bool {
	if !h.NoPopups {
		h.Opened = append(h.Opened, address)
	}
	return !h.NoPopups
}

// Select implements [Outside].
func (*HeadlessOutside) Select(string) {}

// Source implements [Outside].
func (h *HeadlessOutside) Source() string { return h.Page }

// SourceText implements [Outside].
func (h *HeadlessOutside) SourceText(id string) string { return h.Texts[id] }

// CopyAddress implements [Outside].
func (*HeadlessOutside) CopyAddress() string { return "blob:copy" }
