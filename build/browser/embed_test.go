package browser_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
	"kafkasandbox/build/site/bundle"
)

const (
	firstFrame = `document.querySelector("iframe")`
	// strictPolicy is the least that a site's own policy must allow. The page narrows it to its own script by hash.
	strictPolicy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:"
)

// publish serves the page under a sub-path and a strict policy, and fails the test if anything else is asked for.
func publish(t *testing.T) string {
	t.Helper()
	site := browser.NewSite(t)
	site.Policy = strictPolicy
	t.Cleanup(func() {
		if requested := site.Requested(); !slices.Equal(requested, []string{"index.html"}) {
			t.Errorf("the site was asked for %v", requested)
		}
	})
	return site.Copy("index.html", browser.Sandbox(t))
}

// openCourse opens a page of another origin that has this body.
func openCourse(t *testing.T, body string) *browser.Page {
	t.Helper()
	address := browser.NewSite(t).Put("course.html", browser.PageStart+`<body style="margin:0">`+body)
	return browser.Open(t, browser.Options{URL: address, Starting: true, Prepare: browser.ListenScript + countFrames})
}

// countFrames makes each document count the animation frames that it asks for.
const countFrames = `
	const request = requestAnimationFrame;
	globalThis.requestAnimationFrame = (callback) => {
		document.head.dataset.frames = Number(document.head.dataset.frames ?? 0) + 1;
		return request(callback);
	};`

func sandboxed(address, attributes string) string {
	return fmt.Sprintf(`<iframe sandbox="allow-scripts" src="%s" %s></iframe>`, html.EscapeString(address), attributes)
}

func TestALessonRunsFromDiskAndOverPlainHTTP(t *testing.T) {
	for _, address := range []string{browser.FileURL(browser.Sandbox(t)), publish(t)} {
		page := browser.Open(t, browser.Options{URL: address, Fragment: browser.SampleFragment})
		page.AnswerSample()
		page.FinishSample()
		page.Close()
	}
}

func TestALessonRunsInAFrameWithOnlyAllowScripts(t *testing.T) {
	page := openCourse(t, `<input autofocus>`+sandboxed(publish(t)+"#"+browser.SampleFragment, `width="320" height="700" hidden`))
	page.WaitFor(`heard.some((message) => message.type === "ready")`)
	page.Exec(firstFrame + ".hidden = false")
	frame := page.Frame(firstFrame)
	page.WaitFor(`heard.some((message) => message.subject === "lti.frameResize" && message.height >= 360)`)
	expectJS(t, page, `document.activeElement.matches("input")`)
	frame.AnswerSample()
	frame.FinishSample()
	expectJS(t, frame, `document.documentElement.scrollWidth <= 320`)
	page.WaitFor(`heard.some((message) => message.type === "lesson-completed" && message.score === 100)`)
	expectJS(t, page, `heard.some((message) => message.type === "goal-met" && message.step === 2 && message.goal === 1)`)

	frame.Click("frame.full-size")
	address := frame.Text("handover")
	if faults := page.TakeFaults(); strings.Count(faults, "\n") > 0 || faults != "" && !strings.Contains(faults, "allow-popups") {
		t.Errorf("besides refusing the new tab, the browser said: %s", faults)
	}
	full := browser.Open(t, browser.Options{URL: address})
	full.WaitForTextIn("step-position", "2 of 2")
}

func TestOnlyTheEmbedderIsAnsweredAndNotWithWorkFromElsewhere(t *testing.T) {
	address := publish(t)
	elsewhere := browser.Open(t, browser.Options{URL: address})
	elsewhere.Run("kafka-topics.sh --create --topic private-work")
	elsewhere.Click("mode.lessons")
	elsewhere.Click("css=.course-lesson")
	elsewhere.Text("step-position")

	// The same site and no sandbox attribute: this frame can reach the learner's storage.
	course := browser.NewSite(t).Put("course.html", browser.PageStart+`<iframe src="`+address+`"></iframe><iframe srcdoc=""></iframe>`)
	page := elsewhere.OpenTab(browser.Options{URL: course, Starting: true, Prepare: browser.ListenScript})
	page.WaitFor(`heard.some((message) => message.type === "ready")`)
	page.Exec(`frames[1].eval('parent.frames[0].postMessage({kafkaSandbox: 1, type: "run", script: "kafka-topics.sh --create --topic sibling"}, "*")')`)
	ask := func(request string) string {
		return browser.Eval[string](page, "ask("+firstFrame+", "+request+").then(JSON.stringify)")
	}
	state := ask(`{type: "get-state"}`)
	if !strings.Contains(state, `"progress":"1"`) || strings.Contains(state, "private-work") || strings.Contains(state, "sibling") {
		t.Errorf("the state is %s", state)
	}
	for _, exchange := range [][2]string{
		{`{type: "run", script: "kafka-topics.sh --create --topic later"}`, `"ok":true,"output":"Created topic later.\n"`},
		{`{type: "run", script: 7}`, `"code":"bad-message"`},
		{`{type: "set-state", state: {save: "nonsense"}}`, `"code":"bad-state"`},
		{`{type: "set-state", state: ` + state + `.state}`, `"type":"done"`},
		{`{type: "run", script: "kafka-topics.sh --list"}`, `"output":"__consumer_offsets\nparcels\n"`},
	} {
		if got := ask(exchange[0]); !strings.Contains(got, exchange[1]) {
			t.Errorf("%.80s was answered with %s", exchange[0], got)
		}
	}
}

func TestFiveFramesRunAndThoseOutOfSightRest(t *testing.T) {
	page := openCourse(t, strings.Repeat(sandboxed(publish(t), `style="display:block; width:720px; height:900px; margin-bottom:900px"`), 5))
	page.WaitFor(`heard.filter((message) => message.type === "ready").length === 5`)
	first, last := page.Frame(firstFrame), page.Frame(`document.querySelectorAll("iframe")[4]`)
	const asked = `Number(document.head.dataset.frames ?? 0)`
	restsWhile := func(resting, running *browser.Page) {
		t.Helper()
		runs := func() { running.WaitFor(fmt.Sprint(asked, ">", browser.Eval[int](running, asked)+5)) }
		runs()
		before := browser.Eval[int](resting, asked)
		if runs(); browser.Eval[int](resting, asked) != before {
			t.Error("a frame out of sight goes on working")
		}
	}
	restsWhile(last, first)
	page.Exec(`document.querySelectorAll("iframe")[4].scrollIntoView()`)
	restsWhile(first, last)

	page.Exec(`frames[4].postMessage("slide:stop", "*"); (function tick() { requestAnimationFrame(tick) })()`)
	restsWhile(last, page)
	page.Exec(`frames[4].postMessage("slide:start", "*")`)
	restsWhile(first, last)
}

func TestTheReleasedExampleCourseRunsFromDisk(t *testing.T) {
	built, err := os.ReadFile(browser.Sandbox(t))
	folder := t.TempDir()
	if err == nil {
		err = bundle.Release(folder, built)
	}
	if err != nil {
		t.Fatal(err)
	}
	page := browser.Open(t, browser.Options{URL: browser.FileURL(filepath.Join(folder, "example-course.html")), Starting: true})
	if faults := page.TakeFaults(); strings.Contains(faults, "\n") || !strings.HasSuffix(faults, "/kafka-sandbox.js") {
		t.Errorf("want a request for the helper alone, got %s", faults)
	}
	const own = `document.getElementById("own").shadowRoot.querySelector("iframe")`
	expectJS(t, page, own+`.src === ""`)
	if got := browser.Eval[browser.Result](page, `document.getElementById("keys").run("sleep 1; show topic scans records")`); got.Output != "1\n" {
		t.Errorf("the element's script left %+v", got)
	}
	page.Exec(`document.getElementById("own").scrollIntoView()`)
	frame := page.Frame(own)
	frame.FinishSample()
	page.WaitForText("Finished, with a score of 100.")
	frame.WaitFor(`document.documentElement.scrollHeight === innerHeight && innerHeight !== 560`)
}

func TestTheEmbedDialogPreviewsItsSnippet(t *testing.T) {
	page := browser.Open(t, browser.Options{Fragment: "theme=drak&pannels=time", Prepare: browser.ListenScript})
	for _, words := range []string{"Did you mean dark?", "Did you mean panels?"} {
		page.WaitForTextIn("address-problems", words)
	}
	page.Run("kafka-topics.sh --create --topic mine")
	page.Click("share.open")
	page.Click("embed.open")
	page.Type("field:page", publish(t))
	page.Click("embed.panel:groups")
	page.Choose("field:theme", "dark")
	// The preview has a process of its own, which only messages reach.
	page.Exec(`heard.length = 0; setInterval(() => ask(` + firstFrame + `, {type: "run", script: "kafka-topics.sh --list"}), 200)`)
	page.WaitFor(`heard.some((message) => message.output?.includes("mine"))`)
	frame := openCourse(t, page.Text("embed.snippet")).Frame(firstFrame)
	frame.WaitForText("mine")
	expectJS(t, frame, `document.documentElement.dataset.theme === "dark" && !document.querySelector(".groups, .masthead")`)
}

func TestTheFirstTabStopLeadsToThePictureAsText(t *testing.T) {
	page := browser.Open(t, browser.Options{})
	page.Press(kb.Tab + kb.Enter)
	page.WaitForTextIn("picture-text", "Partitions of parcels")
}
