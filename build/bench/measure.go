package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"kafkasandbox/build/browser"
	"kafkasandbox/build/site/bundle"
)

var releasedPage = browser.Lazy(bundle.Options{})

// keepMemory lets a measurement see the WebAssembly's memory, which only ever grows.
const keepMemory = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    globalThis.wasmMemory = result.exports.mem;
    return result;
  };
}`

func openPage(t browser.T) *browser.Page {
	page := browser.Open(t, browser.Options{URL: browser.FileURL(releasedPage.Path(t)), Prepare: keepMemory})
	browser.Call(page, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: *throttle})
	return page
}

func wasmMegabytes(page *browser.Page) float64 {
	return browser.Eval[float64](page, "wasmMemory.buffer.byteLength / 1e6")
}

// timeJS gives the milliseconds that statements take, by the page's own clock.
func timeJS(page *browser.Page, statements string) float64 {
	return browser.Eval[float64](page, "(async () => { const start = performance.now();\n"+statements+"\nreturn performance.now() - start; })()")
}

// inPage times w in a page that has just opened, so the time includes compiling the code that it reaches.
func inPage(t browser.T, w workload) (millis, megabytes float64) {
	page := openPage(t)
	defer page.Close()
	page.Run(w.setup)
	millis = timeJS(page, "const result = await kafkaSandbox.run("+browser.Quote(w.script)+"); if (!result.ok) throw new Error(result.output);")
	return millis, wasmMegabytes(page)
}

// natively times the command on setup and script, less its time on the setup alone.
func natively(t browser.T, w workload) (millis float64) {
	run := func(script string) float64 {
		start := time.Now()
		if result := browser.TryNative(t, script); !result.OK {
			t.Fatalf("%s failed:\n%s", w.name, result.Output)
		}
		return time.Since(start).Seconds() * 1000
	}
	run(w.setup) // builds the command, the first time
	return run(w.setup+w.script) - run(w.setup)
}

func inJavaScript(t browser.T, b baseline) (millis float64) {
	page := browser.Open(t, browser.Options{URL: "about:blank", Starting: true})
	defer page.Close()
	return timeJS(page, b.script)
}

// startUp gives the milliseconds from navigation to the first picture, and to the first click that works.
func startUp(t browser.T, address string) (picture, usable float64) {
	page := browser.Open(t, browser.Options{URL: address})
	defer page.Close()
	const painted = `performance.getEntriesByName("first-contentful-paint")[0]`
	page.WaitFor(painted)
	return browser.Eval[float64](page, painted+".startTime"),
		browser.Eval[float64](page, `performance.getEntriesByName("kafka-sandbox-ready")[0].startTime`)
}

// slowLine serves the page uncompressed, and its first two seconds' worth at 1.6 Mbit/s.
func slowLine(t browser.T) string {
	const piece, pause, slowPieces = 2000, 10 * time.Millisecond, 200
	html, err := os.ReadFile(releasedPage.Path(t))
	if err != nil {
		t.Fatalf("%v", err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		start, sent := time.Now(), 0
		for part := range slices.Chunk(html, piece) {
			if sent++; sent <= slowPieces {
				time.Sleep(time.Until(start.Add(time.Duration(sent) * pause)))
			}
			if _, err := w.Write(part); err != nil || http.NewResponseController(w).Flush() != nil {
				return
			}
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
