package browser

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a place in the window, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Locate scrolls to a target, waits until a click would reach it, and gives its middle.
//
// A target, here and in every method that takes one, is the first of these that is on screen: an element's
// data-testid; the whole text, label, aria-label or placeholder of a control; the whole text of any element.
// "css=SELECTOR" is a CSS selector, and "A >> B" is target B inside target A.
func (p *Page) Locate(target string) Point {
	p.t.Helper()
	var point *Point
	p.waitUntil("a usable "+Quote(target), func() bool {
		point = Eval[*Point](p, "probe.reach("+Quote(target)+")")
		return point != nil
	})
	return p.inTab(*point)
}

// Click clicks a target with the mouse.
func (p *Page) Click(target string) {
	p.t.Helper()
	point := p.Locate(target)
	Do(p, chromedp.MouseClickXY(point.X, point.Y))
}

// Type replaces the text of a field.
func (p *Page) Type(target, text string) {
	p.t.Helper()
	p.Click(target)
	p.Exec("document.activeElement.select()")
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Press presses keys where the focus is. Package chromedp/kb names the special ones, such as kb.Enter.
func (p *Page) Press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	Do(p, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Choose picks the option with this text or value in a select.
func (p *Page) Choose(target, option string) {
	p.t.Helper()
	p.Locate(target)
	p.Exec("probe.choose(" + Quote(target) + "," + Quote(option) + ")")
}

// Upload picks files in a file input, which may be hidden.
func (p *Page) Upload(target string, paths ...string) {
	p.t.Helper()
	find := "probe.find(" + Quote(target) + ", true)"
	p.WaitFor(find)
	Do(p, chromedp.SetUploadFiles(chromedp.JSPath(find), paths))
}

// Download gives the content of the file with this name that the page offers when trigger is run.
func (p *Page) Download(name string, trigger func()) []byte {
	p.t.Helper()
	folder, err := newFolder()
	if err == nil {
		_, err = chromedp.CallBrowser(p.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
			Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		})
	}
	if err != nil {
		p.t.Fatalf("allowing downloads: %v", err)
	}
	trigger()
	var content []byte
	p.waitUntil("a download of "+name, func() bool {
		content, _ = os.ReadFile(filepath.Join(folder, name)) // it takes this name once it is whole
		return len(content) > 0
	})
	return content
}

// Text waits for a target, and gives its text with white space collapsed; of a field, its value.
func (p *Page) Text(target string) string {
	p.t.Helper()
	var text *string
	p.waitUntil(Quote(target), func() bool {
		text = Eval[*string](p, "probe.text("+Quote(target)+")")
		return text != nil
	})
	return *text
}

// Count gives how many elements on screen answer to a target now.
func (p *Page) Count(target string) int {
	p.t.Helper()
	return Eval[int](p, "probe.all("+Quote(target)+").length")
}

// WaitForText waits until the page shows text.
func (p *Page) WaitForText(text string) {
	p.t.Helper()
	p.WaitForTextIn("css=body", text)
}

// WaitForTextIn waits until a target shows text.
func (p *Page) WaitForTextIn(target, text string) {
	p.t.Helper()
	p.waitUntil(Quote(text)+" in "+Quote(target), func() bool { return strings.Contains(p.Text(target), text) })
}

// WaitFor waits until a JavaScript expression is truthy.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.waitUntil(expression, func() bool { return Eval[bool](p, "Boolean("+expression+")") })
}

func (p *Page) waitUntil(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited %v for %s. The page shows:\n%.4000s", patience, what, Eval[string](p, `probe.text("css=body")`))
		}
	}
}
