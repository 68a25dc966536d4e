package ui

import (
	"unicode/utf8"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
)

const (
	handoverID = "handover"
	// longestHandover is as much as a text field shows without a stall.
	longestHandover = 1 << 20
)

// Handover shows text for the learner to copy by hand, where the browser may not pass it on.
type Handover struct {
	*App
	Note text.Message
	Text string
}

// download offers a file. A frame drops a blocked download without telling, so there the content is also shown.
func (a *App) download(name, mediaType string, data []byte) {
	a.host.Download(name, mediaType, data)
	switch {
	case !a.framed():
	case len(data) <= longestHandover && utf8.Valid(data):
		a.handOver(text.Verbatim(name), text.M("handover.file", text.S("name", name)), string(data))
	default:
		a.ask(text.Verbatim(name), text.M("handover.large-file"), a.offered(a.fullSizeAction())...)
	}
}

// copyText puts text on the clipboard and calls copied, which may be nil, or else shows the text selected.
func (a *App) copyText(content string, copied func()) {
	a.host.Copy(content, func(allowed bool) {
		if !allowed {
			a.handOver(text.M("handover.title"), text.M("handover.clipboard"), content)
		} else if copied != nil {
			copied()
		}
	})
}

func (a *App) handOver(title, note text.Message, content string) {
	a.openSheet(title, &Handover{a, note, content})
	a.later(func() { a.host.Select(handoverID) })
}

func (c *Handover) fullSizeButton() vugu.Builder {
	return c.buttons(c.fullSizeAction().onlyIf(c.framed()))
}
