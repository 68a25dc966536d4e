// Package browser drives the built page in headless Chromium, the way a user would. Its tests are the
// project's browser tests; the benchmarks and the screenshot command use it too.
//
//	page := browser.Open(t, browser.Options{Width: 360, Language: "ru"})
//	page.Click("add-consumer")
//	page.WaitForText("Stable")
//
// A page that writes an error to the console, or makes a request, fails its test.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"
)

// T is the part of *testing.T that pages use. Outside tests, [Command] provides one.
type T interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// errNoBrowser skips a test, except in CI.
var errNoBrowser = errors.New("no browser found: install Chromium or Chrome (on Debian, apt install chromium), or set CHROME to its program")

// find gives the browser's program: $CHROME, or the first of the usual names on PATH.
func find() (string, error) {
	if name := os.Getenv("CHROME"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("CHROME does not name a program: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

// running is the one browser of this process.
var running = sync.OnceValues(func() (context.Context, error) {
	path, err := find()
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Frames stay in their tab's process, where its console, requests and scripts can be reached.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,IsolateSandboxedIframes"),
		// Names resolve nowhere, so even the browser's own services stay off the network.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// Chromium refuses to start as root with its sandbox on.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	atExit(stop)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	atExit(closeBrowser)
	return ctx, chromedp.Do(ctx)
})

var skipped atomic.Int32

// Skipped says how many tests found no browser and how to get one, or is empty if none did.
func Skipped() string {
	if skipped.Load() == 0 {
		return ""
	}
	return fmt.Sprintf("SKIPPED %d browser tests: %v\n", skipped.Load(), errNoBrowser)
}

// need gives the browser, or skips the test if there is none.
func need(t T) context.Context {
	t.Helper()
	ctx, err := running()
	if errors.Is(err, errNoBrowser) && os.Getenv("CI") != "true" {
		skipped.Add(1)
		t.Skipf("%v", err)
	}
	if err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	return ctx
}
