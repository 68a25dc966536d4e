//go:build hosts

package hosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

// recipe gives the code blocks under a heading of docs/embedding.md, so that what is tested is what is documented.
func recipe(t *testing.T, heading string) (blocks []string) {
	t.Helper()
	_, section, found := strings.Cut(read(t, "../../docs/embedding.md"), "\n### "+heading+" (tested)\n")
	if !found {
		t.Fatalf("no tested recipe for %s", heading)
	}
	section, _, _ = strings.Cut(section, "\n##")
	for i, part := range strings.Split(section, "```") {
		if _, code, _ := strings.Cut(part, "\n"); i%2 == 1 {
			blocks = append(blocks, code)
		}
	}
	return blocks
}

// finishBuiltIn answers each question, and has the first goal of the lesson met by a click and the others shown.
func finishBuiltIn(t *testing.T, frame *browser.Page) {
	t.Helper()
	for sent := false; ; frame.Click("player.next") {
		if frame.Count("question") > 0 {
			frame.Click("choice:1")
		}
		switch {
		case frame.Count("goals") == 0:
		case sent:
			frame.Click("player.show-me")
		default:
			frame.Click("producer.send:gate")
			sent = true
		}
		if frame.Text("outcome"); frame.Count("lesson-finished") > 0 {
			return
		}
	}
}

func TestMkDocs(t *testing.T) {
	source, site, blocks := browser.NewSite(t), browser.NewSite(t), recipe(t, "MkDocs")
	// The theme would fetch its highlighter from the internet.
	source.Put("mkdocs.yml", "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n"+blocks[0])
	source.Put("docs/index.md", "# Course\n")
	source.Put("docs/week-1/log.md", "# The log\n\n"+blocks[1])
	release(t, filepath.Join(source.Folder, "docs", "sandbox"))
	build := exec.Command(installed(t, "python/bin/mkdocs"), "build", "--strict", "--site-dir", site.Folder)
	build.Dir = source.Folder
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	page := openHost(t, site, "week-1/log/")
	page.Exec(`document.addEventListener("kafka-sandbox:lesson-completed", ({detail}) => (globalThis.completed = detail))`)
	finishBuiltIn(t, page.Frame(`document.querySelector("kafka-sandbox").shadowRoot?.querySelector("iframe")`))
	page.WaitFor(`globalThis.completed?.lesson === "many-readers" && completed.score > 0 && completed.score < 100`)
}

func TestRevealJS(t *testing.T) {
	site := browser.NewSite(t)
	release(t, filepath.Join(site.Folder, "sandbox"))
	must(t, os.CopyFS(filepath.Join(site.Folder, "reveal"), os.DirFS(installed(t, "node_modules/reveal.js/dist"))))
	slide := strings.Replace(recipe(t, "reveal.js")[0], "lesson=many-readers", browser.SampleFragment, 1)
	site.Put("deck.html", browser.PageStart+`<link rel="stylesheet" href="reveal/reveal.css">
		<div class="reveal"><div class="slides"><section>Before</section>`+slide+`<section>After</section></div></div>
		<script src="reveal/reveal.js"></script><script>Reveal.initialize({transition: "none"})</script>`)
	page := openHost(t, site, "deck.html")
	page.WaitFor("Reveal.isReady()")
	page.Press(kb.ArrowRight)
	frame := page.Frame(`document.querySelector("iframe")`)
	if browser.Eval[bool](page, `document.activeElement.matches("iframe")`) {
		t.Error("the frame took the keyboard from the deck")
	}
	frame.AnswerSample()
	frame.FinishSample()
	page.WaitFor(`heard.some((message) => message.type === "lesson-completed" && message.score === 100)`)
}
