package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/vugu/vugu"
	"github.com/vugu/vugu/staticrender"

	"kafkasandbox/build/browser"
	"kafkasandbox/build/site/bundle"
	"kafkasandbox/wasm/diff/randomtree"
)

var testPage = browser.Lazy(bundle.Options{Fast: true, Program: "kafkasandbox/build/browser/testpage/program"})

func openTestPage(t *testing.T, options browser.Options) *browser.Page {
	t.Helper()
	options.URL = browser.FileURL(testPage.Path(t))
	return browser.Open(t, options)
}

// awaitRenders lets a few frames pass, in each of which the test page renders.
func awaitRenders(page *browser.Page) {
	page.WaitFor(`document.querySelector("canvas").dataset.frame > 2 + ` + page.Run("frames"))
}

func expectHeard(t *testing.T, page *browser.Page, want ...string) {
	t.Helper()
	if got := page.Run("heard"); got != strings.Join(want, "\n") {
		t.Errorf("the handlers heard:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}

func expectJS(t *testing.T, page *browser.Page, expression string) {
	t.Helper()
	if !browser.Eval[bool](page, expression) {
		t.Errorf("does not hold: %s", expression)
	}
}

func TestRendererMatchesStaticRenderOnRandomTrees(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	for seed := range uint64(100) {
		var want strings.Builder
		if err := staticrender.New(&want).Render(new(vugu.BuildEnv).RunBuild(randomtree.New(seed))); err != nil {
			t.Fatal(err)
		}
		page.Run(fmt.Sprint("random ", seed))
		same := browser.Eval[bool](page, fmt.Sprintf(`{
			const got = document.getElementById("random").cloneNode(true), want = got.cloneNode();
			want.innerHTML = %s;
			got.normalize();
			got.isEqualNode(want);
		}`, browser.Quote(want.String())))
		if !same {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, browser.Eval[string](page, `document.getElementById("random").innerHTML`), &want)
		}
	}
}

func TestRendererEmptiesAList(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	before := page.Count("css=li")
	if page.Run("rows"); before != 3 || page.Count("css=li") != 0 {
		t.Errorf("%d rows became %d, want 3 and 0", before, page.Count("css=li"))
	}
}

func TestRendererKeepsTypingInItsRow(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("row-b >> css=input")
	page.Press("1")
	page.Run("rows x a b c")
	page.Press("3" + kb.ArrowLeft)
	page.Run("rows b x a c") // now it is the focused row itself that has to move
	page.Press("2")
	expectHeard(t, page, "typed 1 in b", "typed 13 in b", "typed 123 in b")
}

func TestRendererKeepsAClickInProgressInItsRow(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	mouse := func(action input.DispatchMouseEventType) {
		point := page.Locate("row-a >> Press")
		browser.Do(page, chromedp.MouseEvent(action, point.X, point.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse("mousePressed")
	page.Run("rows x a b c")
	mouse("mouseReleased")
	expectHeard(t, page, "clicked a")
}

func TestRendererLeavesTheBrowsersOwnState(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("More")
	page.Exec(`document.querySelector("canvas").getContext("2d").fillRect(0, 0, 4, 4);
		const words = document.getElementById("prose").lastChild;
		getSelection().setBaseAndExtent(words, 8, words, 12)`)
	awaitRenders(page)
	expectJS(t, page, `getSelection().toString() === "test"`)
	expectJS(t, page, `document.querySelector("details").open`)
	expectJS(t, page, `document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255`)
}

func TestRendererCarriesLongTextAsText(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	long := strings.Repeat(`ж𝄞<img src=x onerror="alert(1)">&amp;`, 2000)
	page.Run("long " + long)
	for _, place := range []string{`("long").value`, `("long").title`, `("long-text").textContent`} {
		if got := browser.Eval[string](page, "document.getElementById"+place); got != long {
			t.Errorf("%s holds %d bytes that are not the %d given", place, len(got), len(long))
		}
	}
}

func TestRendererSurvivesPanics(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("Panic")
	if page.Try("panic").OK {
		t.Error("a script that panicked is ok")
	}
	if faults := page.TakeFaults(); strings.Count(faults, "panic: on purpose") != 2 {
		t.Errorf("the console has:\n%s\nwant both panics", faults)
	}
	page.Click("row-c >> Press")
	awaitRenders(page)
	expectHeard(t, page, "clicked c")
}

func TestRendererAllowsFocusFromAHandler(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("Focus")
	page.Press("hi" + kb.ArrowLeft + kb.Enter)
	expectHeard(t, page, "focused", "entered hi with the caret at 1")
	if got := page.Text("line"); got != "" {
		t.Errorf("the line still shows %q", got)
	}
}

func TestRendererRemovesTheFocusedField(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("vanishing")
	page.Press("x")
	if page.Count("vanishing") != 0 {
		t.Error("the field is still there")
	}
	page.Click("row-a >> Press")
	expectHeard(t, page, "clicked a")
}

func TestRendererLetsAHandlerPreventTheDefault(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Type("line", "kept")
	page.Press("a", kb.ModifierCtrl)
	page.Press("!")
	expectHeard(t, page, "focused", "ctrl KeyA")
	if got := page.Text("line"); got != "kept!" {
		t.Errorf("the line shows %q: Ctrl-A selected it", got)
	}
}

func TestRendererDrawsSVG(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("css=rect")
	expectHeard(t, page, "clicked the box")
	expectJS(t, page, `document.getElementById("drawing").viewBox.baseVal.width === 100`)
}
