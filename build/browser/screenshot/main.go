// Command screenshot builds the page, acts on it, and saves a picture of it:
//
//	make screenshot ARGS="-o /tmp/phone.png -size 360x740 -dark -lang ru -click add-consumer -sleep 2s"
//
// Steps run in the order given. browser.Page.Locate says what a target is.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

var namedKeys = map[string]string{
	"Enter": kb.Enter, "Tab": kb.Tab, "Escape": kb.Escape, "Up": kb.ArrowUp, "Down": kb.ArrowDown,
}

type step func(t browser.T, page *browser.Page)

func main() {
	var options browser.Options
	output := flag.String("o", "screenshot.png", "the `file` of the final picture")
	whole := flag.Bool("whole", false, "take the full length of the page")
	flag.BoolVar(&options.Dark, "dark", false, "prefer a dark theme")
	flag.BoolVar(&options.ReducedMotion, "still", false, "prefer reduced motion")
	flag.StringVar(&options.Language, "lang", "en", "the browser's `language`")
	flag.StringVar(&options.Fragment, "fragment", "", "what follows # in the address")
	flag.Func("size", "the window's `WIDTHxHEIGHT` (default 1366x768)", func(size string) error {
		_, err := fmt.Sscanf(size, "%dx%d", &options.Width, &options.Height)
		return err
	})
	steps := stepFlags(whole)
	flag.Parse()

	browser.Command(func(t browser.T) {
		if flag.NArg() > 0 {
			t.Fatalf("%q is not an option; -h lists them", flag.Arg(0))
		}
		page := browser.Open(t, options)
		for _, act := range *steps {
			act(t, page)
		}
		page.Screenshot(*output, *whole)
		fmt.Println(*output)
	})
}

func stepFlags(whole *bool) *[]step {
	var steps []step
	add := func(name, usage string, act func(t browser.T, page *browser.Page, arg string)) {
		flag.Func(name, "step: "+usage, func(arg string) error {
			steps = append(steps, func(t browser.T, page *browser.Page) { act(t, page, arg) })
			return nil
		})
	}
	addPair := func(name, usage string, act func(page *browser.Page, target, value string)) {
		add(name, usage, func(t browser.T, page *browser.Page, arg string) {
			target, value, found := strings.Cut(arg, "::")
			if !found {
				t.Fatalf("-%s needs TARGET::VALUE", name)
			}
			act(page, target, value)
		})
	}
	add("run", "run a `script` and print its output", func(_ browser.T, page *browser.Page, script string) { fmt.Print(page.Run(script)) })
	add("script", "run the script in a `file`", func(t browser.T, page *browser.Page, path string) {
		fmt.Print(page.Run(string(must(t, os.ReadFile, path))))
	})
	add("click", "click a `target`", func(_ browser.T, page *browser.Page, target string) { page.Click(target) })
	addPair("type", "fill a field: `target::text`", (*browser.Page).Type)
	addPair("choose", "pick in a select: `target::option`", (*browser.Page).Choose)
	add("upload", "pick a `file` in the first file input", func(t browser.T, page *browser.Page, path string) {
		page.Upload("css=input[type=file]", must(t, filepath.Abs, path))
	})
	add("press", "press `keys`: text, or Enter, Tab, Escape, Up or Down", func(_ browser.T, page *browser.Page, keys string) {
		if key, named := namedKeys[keys]; named {
			keys = key
		}
		page.Press(keys)
	})
	add("wait", "wait until the page shows `text`", func(_ browser.T, page *browser.Page, text string) { page.WaitForText(text) })
	add("sleep", "let the page play for a `duration`", func(t browser.T, _ *browser.Page, duration string) {
		time.Sleep(must(t, time.ParseDuration, duration))
	})
	add("eval", "print the value of a JavaScript `expression`", func(_ browser.T, page *browser.Page, expression string) {
		fmt.Printf("%s\n", browser.Eval[[]byte](page, expression))
	})
	add("shot", "save a picture on the way, in a `file`", func(_ browser.T, page *browser.Page, path string) { page.Screenshot(path, *whole) })
	return &steps
}

func must[V any](t browser.T, read func(string) (V, error), arg string) V {
	value, err := read(arg)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return value
}
