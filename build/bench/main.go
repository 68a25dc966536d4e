// Command bench times the released page in Chromium and the native command, and prints the medians beside
// their targets. To time something else, add a row to workloads.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"kafkasandbox/build/browser"
)

var throttle = flag.Float64("throttle", 1, "slow the page's processor down by this `factor`, once it has started")

type bench struct {
	t    browser.T
	runs int
	only string
	wide bool
}

func main() {
	var b bench
	flag.IntVar(&b.runs, "runs", 3, "how many times to run each measurement")
	flag.StringVar(&b.only, "only", "", "measure only the rows whose name contains this `text`")
	flag.BoolVar(&b.wide, "wide", false, "time unusual shapes, panels and lessons, which have no targets")
	flag.Parse()
	browser.Command(func(t browser.T) {
		if b.t = t; b.runs < 1 {
			t.Fatalf("-runs has to be at least 1")
		}
		b.heading()
		if b.wide {
			b.scripts(shapes)
			b.panels()
			return
		}
		b.scripts(workloads)
		b.page()
		b.busy()
		b.hour()
	})
}

func (b bench) heading() {
	file, err := os.Stat(releasedPage.Path(b.t))
	if err != nil {
		b.t.Fatalf("%v", err)
	}
	page := openPage(b.t)
	defer page.Close()
	fmt.Printf("Medians of %d runs on %d cores (%s/%s), %s, %s. The page is %.2f MB.\n\n", b.runs, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH,
		runtime.Version(), browser.Eval[string](page, `navigator.userAgent.match(/Chrome\/\d+/)[0]`), float64(file.Size())/1e6)
	row("Work", "Page", "Target", "Native", "Wasm memory")
}

func (b bench) scripts(workloads []workload) {
	for _, w := range workloads {
		if !b.wants(w.name) {
			continue
		}
		var memory float64
		page := b.median(func() (millis float64) {
			millis, memory = inPage(b.t, w)
			return millis
		})
		row(w.name, page, w.target, b.median(func() float64 { return natively(b.t, w) }), fmt.Sprintf("%.0f MB", memory))
		if w.baseline.name != "" {
			row("  "+w.baseline.name, b.median(func() float64 { return inJavaScript(b.t, w.baseline) }), "", "", "")
		}
	}
}

func (b bench) page() {
	disk := browser.FileURL(releasedPage.Path(b.t))
	for _, m := range []struct {
		name, target string
		measure      func() float64
	}{
		{"First picture, from disk", "150 ms", func() float64 { picture, _ := startUp(b.t, disk); return picture }},
		{"Usable, from disk", "600 ms", func() float64 { _, usable := startUp(b.t, disk); return usable }},
		{"First picture, at 1.6 Mbit/s", "500 ms", func() float64 { picture, _ := startUp(b.t, slowLine(b.t)); return picture }},
		{"Slowest rewind, 100,000 records, batched", "100 ms", func() float64 { return slowestRewind(b.t, true) }},
		{"Slowest rewind, 100,000 records, one by one", "100 ms", func() float64 { return slowestRewind(b.t, false) }},
	} {
		if b.wants(m.name) {
			row(m.name, b.median(m.measure), m.target, "", "")
		}
	}
}

func (b bench) wants(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(b.only))
}

func (b bench) median(measure func() (millis float64)) string {
	samples := make([]float64, b.runs)
	for i := range samples {
		samples[i] = measure()
	}
	return fmt.Sprintf("%.0f ms", percentile(samples, 50))
}

func percentile(samples []float64, percent int) float64 {
	slices.Sort(samples)
	return samples[len(samples)*percent/100]
}

func row(work, page, target, native, memory string) {
	fmt.Println(strings.TrimRight(fmt.Sprintf("%-46s %9s %9s %9s %12s", work, page, target, native, memory), " "))
}
