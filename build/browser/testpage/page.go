// Package testpage is a small application for the browser tests of the renderer and the host, with the
// cases that the sandbox's own page does not have or could lose. Tests steer it through kafkaSandbox.run.
package testpage

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/diff/randomtree"
)

// fileLimit is the largest file, in bytes, that the page reads.
const fileLimit = 100

// Page is both the application and its one component.
type Page struct {
	host      ui.Host
	rows      []string
	long      string
	line      string
	random    vugu.Builder
	heard     []string
	frames    int
	hideField bool
	answer    func(ok bool, output string)
}

// New gives a page with the rows a, b and c.
func New(host ui.Host) *Page { return &Page{host: host, rows: []string{"a", "b", "c"}} }

// Root gives the page itself.
func (c *Page) Root() vugu.Builder { return c }

// Frame asks for a render every time, which is when a renderer does the most harm.
func (c *Page) Frame(elapsed, _ time.Duration) bool {
	if elapsed > 0 {
		c.frames++
	}
	return true
}

// AfterRender has nothing to do.
func (*Page) AfterRender() {}

// Recover implements screen.App.
func (c *Page) Recover(string) {
	if c.answer != nil {
		c.answer(false, "")
	}
}

// QueueScript implements screen.App.
func (c *Page) QueueScript(script string, answer func(ok bool, output string)) {
	c.answer = answer
	answer(c.obey(script))
	c.answer = nil
}

// obey takes one order: a word and the rest.
func (c *Page) obey(script string) (ok bool, output string) {
	order, rest, _ := strings.Cut(script, " ")
	switch order {
	case "rows":
		c.rows = strings.Fields(rest)
	case "long":
		c.long = rest
	case "random":
		seed, _ := strconv.ParseUint(rest, 10, 64)
		c.random = randomtree.New(seed)
	case "heard":
		return true, strings.Join(c.heard, "\n")
	case "frames":
		return true, strconv.Itoa(c.frames)
	case "panic":
		c.explode()
	default:
		return c.useHost(order, rest)
	}
	return true, ""
}

func (c *Page) useHost(order, rest string) (ok bool, output string) {
	switch order {
	case "store":
		return c.host.Store("key", rest) == nil, ""
	case "load":
		value, found := c.host.Load("key")
		return found, value
	case "surroundings":
		return true, fmt.Sprint(c.host.Viewport(), c.host.Languages(), " ", c.host.Fragment())
	case "document":
		c.host.SetDocument("Песочница", "ru", rest)
	case "place":
		return true, fmt.Sprint(c.host.Place(rest))
	case "boxes":
		return true, fmt.Sprint(c.host.Boxes(rest))
	case "scroll":
		c.host.ScrollTo(rest, 0, 1e300)
		return true, fmt.Sprint(c.host.Scroll(rest))
	case "caret":
		c.host.Focus("line")
		c.host.SetCaret("line", len(rest))
	case "selection":
		return c.host.HasSelection(), ""
	case "modal":
		c.host.ShowModal(rest)
	case "download":
		c.host.Download("note.txt", "text/plain", []byte(rest))
	default:
		return false, "no such order"
	}
	return true, ""
}

func (c *Page) hear(words ...any) {
	c.heard = append(c.heard, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (*Page) explode() { panic(errors.New("on purpose")) }

func (c *Page) key(event ui.Event) {
	switch {
	case event.Key() == "Enter":
		c.hear("entered", c.line, "with the caret at", event.Caret())
		c.line = ""
	case event.Ctrl():
		event.PreventDefault()
		c.hear("ctrl", event.Code())
	}
}

func (c *Page) copy() { c.host.Copy("text", func(copied bool) { c.hear("copied", copied) }) }

func (c *Page) read(event ui.Event) {
	event.PreventDefault()
	hadFiles := c.host.ReadFiles(event, fileLimit, func(files []ui.File) {
		for _, file := range files {
			c.hear(fmt.Sprintf("%s %d %q %v", file.Name, file.Size, file.Data, file.Err))
		}
	})
	if !hadFiles {
		c.hear("pasted", strconv.Quote(event.PastedText()))
	}
}
