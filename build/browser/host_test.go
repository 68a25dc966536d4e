package browser_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

func TestHostStorageOutlivesAReloadAndIsSharedByTabs(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	if page.Try("load").OK {
		t.Error("a new browser has something stored")
	}
	page.Run("store ёж")
	page.Reload()
	tab := page.OpenTab(browser.Options{URL: browser.FileURL(testPage.Path(t))})
	if here, there := page.Run("load"), tab.Run("load"); here != "ёж" || there != "ёж" {
		t.Errorf("loaded %q after a reload and %q in another tab", here, there)
	}
	if browser.Eval[bool](page, `kafkaSandbox.run("store " + "x".repeat(6e6)).then((result) => result.ok)`) {
		t.Error("storing more than the quota did not fail")
	}
	if page.Run("store"); page.Try("load").OK {
		t.Error("an empty value did not remove the key")
	}
}

// serve offers a file over plain HTTP with a policy of the server's own, and announces the wrong encoding as old servers do.
func serve(t *testing.T, path, policy string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		http.ServeFile(w, r, path)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/course/sandbox.html"
}

func TestHostWorksWithOnlyAllowScripts(t *testing.T) {
	page := browser.Open(t, browser.Options{URL: serve(t, testPage.Path(t), "sandbox allow-scripts")})
	if page.Try("store x").OK || page.Try("load").OK {
		t.Error("blocked storage was not reported")
	}
	page.Click("row-a >> Press")
	expectHeard(t, page, "clicked a")
}

func TestHostKnowsItsSurroundings(t *testing.T) {
	page := openTestPage(t, browser.Options{Width: 360, Height: 640, Dark: true, ReducedMotion: true, Language: "uz", Fragment: "a=%20b"})
	if got, want := page.Run("surroundings"), "{360 640 true true} [uz] a=%20b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page.Resize(500, 400)
	page.Exec(`location.hash = "next"`)
	awaitRenders(page)
	if got, want := page.Run("surroundings"), "{500 400 true true} [uz] next"; got != want {
		t.Errorf("after changes got %q, want %q", got, want)
	}
	page.Run("document dark")
	expectJS(t, page, `document.title === "Песочница" && document.documentElement.matches("[lang=ru][data-theme=dark]")`)
	page.Run("document")
	expectJS(t, page, `!document.documentElement.hasAttribute("data-theme")`)
}

func TestHostMeasuresAndMovesElements(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	for script, want := range map[string]string{
		"boxes drawing":   "map[:{0 0 100 50} box:{10 20 30 5}]",
		"place scroller":  "{300 5 10 20}",
		"boxes absent":    "map[]",
		"scroll scroller": "{0 100 0 100}",
	} {
		if got := page.Run(script); got != want {
			t.Errorf("%s gave %s, want %s", script, got, want)
		}
	}
	page.Type("line", "я𝄞z")
	page.Run("caret я𝄞")
	page.Press("-")
	if got := page.Text("line"); got != "я𝄞-z" {
		t.Errorf("typing at the caret gave %q", got)
	}
	before := page.Try("selection").OK
	if page.Press(kb.ArrowLeft, kb.ModifierShift); before || !page.Try("selection").OK {
		t.Error("the selection in a field was not told from a caret")
	}
	page.Run("modal dialog")
	page.Run("modal dialog")
	expectJS(t, page, `document.getElementById("dialog").matches(":modal")`)
}

func awaitHeard(page *browser.Page, lines int) {
	page.WaitFor(`document.querySelector("[data-heard]").dataset.heard >= ` + strconv.Itoa(lines))
}

func TestHostReadsPickedDroppedAndPastedFiles(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	small, large := filepath.Join(t.TempDir(), "small.csv"), filepath.Join(t.TempDir(), "large.csv")
	for path, content := range map[string]string{small: "a\xff\r\n", large: strings.Repeat("x", 101)} {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page.Upload("files", small, large)
	awaitHeard(page, 2)
	page.Upload("files", small)
	awaitHeard(page, 3)
	page.Exec(`const dataTransfer = new DataTransfer(), clipboardData = new DataTransfer();
		dataTransfer.items.add(new File(["b"], "dropped.csv"));
		clipboardData.setData("text/plain", "one\ntwo");
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}))`)
	awaitHeard(page, 5)
	const smallRead = `small.csv 4 "a\xff\r\n" <nil>`
	expectHeard(t, page, smallRead, `large.csv 101 "" <nil>`, smallRead, `pasted "one\ntwo"`, `dropped.csv 1 "b" <nil>`)
}

func TestHostDownloads(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	if got := page.Download("note.txt", func() { page.Run("download привет") }); string(got) != "привет" {
		t.Errorf("the file holds %q", got)
	}
}

func TestHostSaysWhetherItCopied(t *testing.T) {
	page := openTestPage(t, browser.Options{})
	page.Click("Copy")
	awaitHeard(page, 1)
	page.Exec(`Object.defineProperty(navigator, "clipboard", {value: undefined})`)
	page.Click("Copy")
	awaitHeard(page, 2)
	expectHeard(t, page, "copied true", "copied false")
}
