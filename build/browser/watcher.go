package browser

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// watcher collects what a page must not do: errors on the console, and requests for anything but a document.
type watcher struct {
	lock   sync.Mutex
	faults []string
}

func (w *watcher) observe(event any) {
	switch event := event.(type) {
	case *runtime.EventConsoleAPICalled:
		// Go writes a fatal panic with console.log.
		if text := consoleText(event); event.Type == "error" || strings.HasPrefix(text, "panic:") || strings.HasPrefix(text, "fatal error:") {
			w.add("console: " + text)
		}
	case *runtime.EventExceptionThrown:
		w.add("uncaught: " + exceptionText(event.ExceptionDetails))
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			w.add("browser: " + event.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; event.Type != "Document" && !strings.HasPrefix(address, "data:") && !strings.HasPrefix(address, "blob:") {
			w.add("request: " + address)
		}
	}
}

func consoleText(event *runtime.EventConsoleAPICalled) string {
	words := make([]string, len(event.Args))
	for i, arg := range event.Args {
		words[i] = arg.Description
		_ = json.Unmarshal(arg.Value, &words[i]) // only strings have no description
	}
	return strings.Join(words, " ")
}

func exceptionText(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	return details.Exception.Description
}

func (w *watcher) add(fault string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.faults = append(w.faults, fault)
}

func (w *watcher) take() []string {
	w.lock.Lock()
	defer w.lock.Unlock()
	faults := w.faults
	w.faults = nil
	return faults
}

// TakeFaults gives the console errors and requests so far, which then no longer fail the test.
func (p *Page) TakeFaults() string {
	p.t.Helper()
	p.Exec("new Promise((resolve) => setTimeout(resolve))") // events come before the answer to a later command
	return strings.Join(p.watch.take(), "\n")
}
