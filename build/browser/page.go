package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is how long a step may take. It is long because it only matters when a test fails or the machine is busy.
const patience = 30 * time.Second

//go:embed probe.js
var probe string

// Options say what to open and in what. The zero value is the sandbox, from disk, at 1366×768, light, in English.
type Options struct {
	Width, Height int
	Dark          bool
	ReducedMotion bool
	Language      string // the browser's, such as "ru"
	Fragment      string // without "#"

	URL      string // another page, or the sandbox from a server
	Prepare  string // JavaScript to run before the page's own
	Starting bool   // do not wait for kafkaSandbox.ready
}

// Page is a tab with storage of its own. It closes when its test ends.
type Page struct {
	t       T
	ctx     context.Context
	close   context.CancelFunc
	options Options
	watch   watcher
	frame   *frame
}

// Open opens a page and waits until it is ready.
func Open(t T, options Options) *Page {
	t.Helper()
	return open(need(t), t, options, chromedp.WithNewBrowserContext())
}

// OpenTab opens another tab that shares this one's storage.
func (p *Page) OpenTab(options Options) *Page {
	p.t.Helper()
	return open(p.ctx, p.t, options)
}

func open(parent context.Context, t T, options Options, tab ...chromedp.ContextOption) *Page {
	t.Helper()
	if options.URL == "" {
		options.URL = FileURL(Sandbox(t))
	}
	ctx, closeTab := chromedp.NewContext(parent, tab...)
	p := &Page{t: t, ctx: ctx, close: closeTab, options: options}
	t.Cleanup(func() {
		closeTab()
		for _, fault := range p.watch.take() {
			t.Errorf("%s", fault)
		}
	})
	if err := chromedp.Listen(ctx, p.watch.observe); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	p.emulate()
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe + options.Prepare})
	address := options.URL
	if options.Fragment != "" {
		address += "#" + options.Fragment
	}
	p.load(chromedp.Navigate(address))
	return p
}

// FileURL gives the address of a file on disk.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (p *Page) emulate() {
	p.t.Helper()
	p.Resize(cmp.Or(p.options.Width, 1366), cmp.Or(p.options.Height, 768))
	scheme, motion := "light", "no-preference"
	if p.options.Dark {
		scheme = "dark"
	}
	if p.options.ReducedMotion {
		motion = "reduce"
	}
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion},
	}})
	Call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
		UserAgent: Eval[string](p, "navigator.userAgent"), AcceptLanguage: cmp.Or(p.options.Language, "en"),
	})
	Call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
}

func (p *Page) load(navigate chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Do(p, navigate)
	if !p.options.Starting {
		p.Exec("kafkaSandbox.ready")
	}
}

// Close closes the tab before its test ends.
func (p *Page) Close() { p.close() }

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.load(chromedp.Reload())
}

// Resize changes the size of the window.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	Do(p, chromedp.EmulateViewport(int64(width), int64(height)))
}

// Result is what a script gave.
type Result struct {
	OK     bool   `json:"ok"`
	Output string `json:"output"`
}

// Try runs a script with kafkaSandbox.run, and waits for the render that follows it.
func (p *Page) Try(script string) Result {
	p.t.Helper()
	return Eval[Result](p, "kafkaSandbox.run("+Quote(script)+").then((result) => new Promise((resolve) => setTimeout(resolve, 0, result)))")
}

// Run runs a script that has to succeed, and gives its output.
func (p *Page) Run(script string) string {
	p.t.Helper()
	result := p.Try(script)
	if !result.OK {
		p.t.Fatalf("the script failed:\n%s", result.Output)
	}
	return result.Output
}

// Screenshot saves what the window shows, or with whole the full length of the page, as a PNG file.
func (p *Page) Screenshot(path string, whole bool) {
	p.t.Helper()
	capture := chromedp.CaptureScreenshot()
	if whole {
		capture = chromedp.FullScreenshot(100)
	}
	if err := os.WriteFile(path, Do(p, capture), 0o644); err != nil {
		p.t.Fatalf("%v", err)
	}
}

// Exec runs JavaScript, and waits for it if it gives a promise.
func (p *Page) Exec(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Eval gives the value of a JavaScript expression, or of the promise that it gives.
func Eval[V any](p *Page, expression string) V {
	p.t.Helper()
	return Do(p, chromedp.Evaluate[V](expression, chromedp.EvalAwaitPromise, p.inFrame))
}

// Do runs any chromedp action.
func Do[V any](p *Page, action chromedp.Action[V]) V {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%v", err)
	}
	return value
}

// Call sends any command of the DevTools protocol.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return Do(p, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}

// Quote gives text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}
