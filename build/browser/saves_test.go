package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

const blockStorage = `for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("blocked", "SecurityError"); }});
}`

func addTopic(p *browser.Page, name string) {
	p.Run("kafka-topics --create --topic " + name)
	p.Locate("topic:" + name)
}

func wantOnlyTopic(t *testing.T, p *browser.Page, present, absent string) {
	t.Helper()
	if p.Locate("topic:" + present); p.Count("topic:"+absent) != 0 {
		t.Errorf("%s is there beside %s", absent, present)
	}
}

func TestTwoTabsEachKeepTheirWorkThroughAReload(t *testing.T) {
	first := browser.Open(t, browser.Options{})
	addTopic(first, "one")
	second := first.OpenTab(browser.Options{})
	addTopic(second, "two")
	second.Reload()
	wantOnlyTopic(t, second, "two", "one")
	second.Close()
	first.Reload()
	wantOnlyTopic(t, first, "one", "two")

	first.Click("page.menu")
	first.Click("save.open")
	first.Click("kafka-topics --create --topic two")
	wantOnlyTopic(t, first, "two", "one")
}

func TestARewoundSaveReplaysAlikeInALinkAndInTheNativeCommand(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Click("producer.send:scanner")
	choose(p, "clerk-2", "consumer.crash")
	p.Click("time.undo")
	p.WaitForTextIn("time", "This is the past")
	choose(p, "clerk-1", "consumer.crash")
	skip(p, "1 min")
	p.WaitForTextIn("consumer:clerk-2", "partitions 0, 1, 2")
	p.Click("time.slider")
	p.WaitForTextIn("time", "This is the past")
	p.Press(kb.End)
	p.Run("kafka-consumer-groups --describe --group accounting")
	// The native command prints what scripts printed, and fails if any of the save's digests differs.
	want := p.Run("kafka-console-consumer --topic parcels --from-beginning --property print.timestamp=true --max-messages 10")

	p.Click("share.open")
	file := p.Download("kafka-sandbox-save.txt", func() { p.Click("share.file") })
	if got := browser.TryNative(t, string(file)); !got.OK || !strings.Contains(got.Output, want) {
		t.Errorf("the native command gave %+v, want\n%s", got, want)
	}

	p.Type("public-address", "https://school.example/")
	_, fragment, _ := strings.Cut(p.Text("share-link"), "#")
	clock := p.Text("clock")
	p.Exec(`location.hash = ` + browser.Quote(fragment[:len(fragment)-9]))
	p.Click("sheet.close")
	p.WaitForText("This link is cut off")
	p.Locate("time.branches")
	p.Exec(`location.hash = ` + browser.Quote(fragment))
	p.WaitForText("Your earlier work is kept")
	if p.WaitForTextIn("consumer:clerk-1", "crashed"); p.Text("clock") != clock || p.Count("notice-save") != 0 {
		t.Errorf("the link opens at %s, not %s: %s", p.Text("clock"), clock, p.Text("css=#app"))
	}
}

// smallMemory gives the program's memory a maximum of 256 MB, so that it can really run out.
const smallMemory = `{
  const compile = WebAssembly.compile;
  WebAssembly.compile = async (bytes) => {
    let at = 8;
    const number = () => { for (let sum = 0, scale = 1; ; scale *= 128) { sum += (bytes[at] & 127) * scale; if (bytes[at++] < 128) return sum; } };
    while (bytes[at++] !== 5) { const size = number(); at += size; }
    const start = at, size = number(), least = bytes.subarray(at + 2, at + size);
    const parts = [bytes.subarray(0, start), Uint8Array.of(size + 2, 1, 1, ...least, 0x80, 0x20), bytes.subarray(at + size)];
    return compile(await new Blob(parts).arrayBuffer());
  };
}`

func TestWithStorageBlockedThePageOutlivesRunningOutOfMemoryAndStack(t *testing.T) {
	p := browser.Open(t, browser.Options{Prepare: blockStorage + smallMemory})
	addTopic(p, "kept")
	p.WaitForText("This browser is not keeping your work")
	p.Run("seq 100000 > a; cat" + strings.Repeat(" a", 14) + " > b")
	hog := "cat" + strings.Repeat(" b", 15) // It prints 120 MB, which is copied on the way out.
	if p.Try(hog).OK {
		t.Fatal("the memory did not run out")
	}
	p.WaitForTextIn("notice-crash", "just before "+hog)
	if files := p.Run("ls"); !strings.Contains(files, "b") {
		t.Errorf("the files are: %s", files)
	}
	report := p.Download("kafka-sandbox-bug-report.txt", func() { p.Click("crash.report") })
	if !strings.Contains(string(report), hog) {
		t.Errorf("the report is:\n%s", report)
	}

	// Reading a property is where Go does not catch what the browser throws.
	addTopic(p, "last")
	p.Exec(`Object.defineProperty(window, "innerWidth", {configurable: true, get() {
		Object.defineProperty(window, "innerWidth", {value: 1366});
		return (function endless() { return endless() + 1; })();
	}}); dispatchEvent(new Event("resize"))`)
	p.WaitFor(`!probe.find("topic:last")`)
	p.Locate("topic:kept")
	addTopic(p, "again")
	if faults := p.TakeFaults(); !strings.Contains(faults, "out of memory") || !strings.Contains(faults, "call stack") {
		t.Errorf("the console has:\n%s", faults)
	}
}

func TestAPanicLeavesTheWorkAndOffersAReport(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	addTopic(p, "kept")
	// A list of files with a negative length makes the Go code that reads it panic.
	p.Click("page.menu")
	p.Click("save.open")
	p.Exec(`{ const input = probe.find("save.pick", true);
		Object.defineProperty(input, "files", {value: {length: -1}});
		input.dispatchEvent(new Event("change", {bubbles: true})); }`)
	p.WaitForTextIn("notice-crash", "last good state")
	report := p.Download("kafka-sandbox-bug-report.txt", func() { p.Click("crash.report") })
	if faults := p.TakeFaults(); !strings.Contains(faults, "panic:") || !strings.Contains(string(report), "# panic:") {
		t.Errorf("the console has:\n%s\nand the report:\n%s", faults, report)
	}
	addTopic(p, "later")

	path := filepath.Join(t.TempDir(), "report.txt")
	if err := os.WriteFile(path, report, 0o644); err != nil {
		t.Fatal(err)
	}
	p.Click("page.menu")
	p.Click("save.open")
	p.Upload("save.pick", path)
	p.WaitForText("Your earlier work is kept")
	wantOnlyTopic(t, p, "kept", "later")
}
