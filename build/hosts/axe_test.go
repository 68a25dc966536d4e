//go:build hosts

package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
)

// audit runs every rule of WCAG 2.2 A and AA, and axe's best practices, in both themes. Changing the root's attribute is
// all that the theme switch does.
const audit = `(async () => {
	const found = [];
	for (const theme of ["light", "dark"]) {
		document.documentElement.dataset.theme = theme;
		const {violations} = await axe.run({
			runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"], resultTypes: ["violations"], iframes: false,
		});
		for (const {id, nodes} of violations) {
			found.push(theme + ": " + id + ", " + nodes.length + " times, as in " + nodes[0].html.slice(0, 200) + "\n" + nodes[0].failureSummary);
		}
	}
	return found;
})()`

// tour is a page that is audited on its way through the screens.
type tour struct {
	*browser.Page
	t *testing.T
}

func startTour(t *testing.T, options browser.Options) tour {
	t.Helper()
	options.ReducedMotion, options.Prepare = true, read(t, installed(t, "node_modules/axe-core/axe.min.js"))
	return tour{browser.Open(t, options), t}
}

// check clicks the targets, and audits the screen that they lead to.
func (p tour) check(screen string, targets ...string) {
	p.t.Helper()
	for _, target := range targets {
		p.Click(target)
	}
	if found := browser.Eval[[]string](p.Page, audit); len(found) > 0 {
		p.t.Errorf("%s:\n%s", screen, strings.Join(found, "\n"))
	}
	if browser.Eval[bool](p.Page, "document.documentElement.scrollWidth > innerWidth") {
		p.t.Errorf("%s scrolls sideways", screen)
	}
}

// checkSheet is check for a dialog, which it closes again.
func (p tour) checkSheet(screen string, targets ...string) {
	p.t.Helper()
	p.check(screen, targets...)
	p.Click("sheet.close")
}

func TestAxeOnTheSandbox(t *testing.T) {
	page := startTour(t, browser.Options{Fragment: "autoplay=0&wrong=1"})
	page.check("the first screen")
	page.check("the main menu", "page.menu")
	page.checkSheet("the picture as text", "picture.open")
	page.checkSheet("packing", "page.menu", "pack.open")
	page.checkSheet("the licences", "page.menu", "licences.open")
	page.checkSheet("earlier work", "page.menu", "save.open")
	page.checkSheet("the export", "page.menu", "export.open")
	page.checkSheet("the examples", "examples.open")
	page.checkSheet("the simplifications", "simplifications.open")
	page.check("sharing", "share.open")
	page.checkSheet("embedding", "embed.open")
	page.checkSheet("a form", "topic.add", "form.more")
	page.checkSheet("a data file", "CSV")
	page.checkSheet("a record", "css=button.cell")
	page.checkSheet("the keys", "topic.keys:parcels")
	page.Run("consumer crash clerk-2; broker crash 2; sleep 10")
	page.check("faults, replicas and charts", "topic.show-replicas:parcels", "tab:charts")
	page.check("the records", "tab:records")
	page.check("the form of a comparison", "tab:compare", "compare.new")
	page.Click("form.submit")
	page.Text("compare.rows")
	page.check("a comparison")
	page.checkSheet("the editor", "client.menu:clerk-1", "code.open:clerk-1")
}

func TestAxeOnTheCourse(t *testing.T) {
	page := startTour(t, browser.Options{})
	page.check("the course map", "mode.lessons")
	page.check("a question", "css=.course-lesson")
	page.check("its reasons", "choice:1")
	page.check("goals and a hint", "player.next", "choice:1", "player.hint")
	page.check("presentation mode", "page.menu", "present.open")
	startTour(t, browser.Options{Fragment: "lesson=count-it-once"}).check("a lesson with code")
}

func TestAxeOnTheTeachersPages(t *testing.T) {
	page := startTour(t, browser.Options{Fragment: browser.SampleFragment})
	page.AnswerSample()
	page.FinishSample()
	page.check("a finished lesson")
	page.check("handing in", "player.next", "hand-in.open")
	page.Type("hand-in.name", "Learner")
	folder := browser.NewSite(t)
	folder.Put("good.json", string(page.Download("results-learner.json", func() { page.Click("hand-in.save") })))
	folder.Put("bad.json", "{")

	page = startTour(t, browser.Options{})
	page.check("authoring", "page.menu", "author.open")
	page.Type("lesson-source", "# No steps")
	page.check("a mistake in a lesson")
	page.Type("lesson-source", browser.SampleLesson)
	page.check("the class, with no files", "page.menu", "class.open")
	page.Upload("class.pick", filepath.Join(folder.Folder, "good.json"), filepath.Join(folder.Folder, "bad.json"))
	page.WaitForTextIn("class-table", "Learner")
	page.check("the class table")
}

func TestAxeAt320Pixels(t *testing.T) {
	startTour(t, browser.Options{Width: 320, Fragment: "autoplay=0"}).check("the first screen")
	startTour(t, browser.Options{Width: 320, Fragment: "layout=compact&example=transactions&autoplay=0"}).check("an embedded example")
	page := startTour(t, browser.Options{Width: 320, Fragment: "layout=compact&lesson=acknowledged-is-not-safe"})
	page.check("an embedded lesson", "choice:1")
	page.checkSheet("the picture as text", "page.menu", "picture.open")
}
