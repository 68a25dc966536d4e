//go:build hosts

package hosts

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"kafkasandbox/build/browser"
	"kafkasandbox/ui/scorm"
)

// player is a learning platform's page: launch opens the package two frames down, with what an earlier launch left.
const player = browser.PageStart + `<script src="scorm12.js"></script>
<iframe width="1300" height="740"></iframe>
<script>
	function launch(kept) {
		globalThis.API = new Scorm12API({logLevel: 5});
		API.loadFromJSON(kept);
		globalThis.finishes = 0;
		API.on("LMSFinish", () => finishes++);
		document.querySelector("iframe").src = "frameset.html";
	}
	const left = () => ({
		status: API.cmi.core.lesson_status, score: API.cmi.core.score.raw, location: API.cmi.core.lesson_location,
		suspended: API.cmi.suspend_data, exit: JSON.parse(JSON.stringify(API.cmi)).core.exit, finishes,
	});
</script>`

type launch struct{ Status, Score, Location, Suspended, Exit string }

func importPackage(t *testing.T, packed []byte) *browser.Page {
	t.Helper()
	site := browser.NewSite(t)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must(t, err)
	must(t, os.CopyFS(filepath.Join(site.Folder, "package"), archive))
	site.Copy("scorm12.js", installed(t, "node_modules/scorm-again/dist/scorm12.js"))
	site.Put("frameset.html", `<!DOCTYPE html><iframe src="package/index.html" width="1260" height="700"></iframe>`)
	site.Put("player.html", player)
	return openHost(t, site, "player.html")
}

func start(page *browser.Page, earlier launch) *browser.Page {
	page.Exec(`launch({suspend_data: ` + browser.Quote(earlier.Suspended) + `, core: {lesson_location: ` + browser.Quote(earlier.Location) +
		`, lesson_status: ` + browser.Quote(earlier.Status) + `}})`)
	return page.Frame(`frames[0].document.querySelector("iframe")`)
}

func leave(t *testing.T, page *browser.Page) launch {
	t.Helper()
	page.Exec(`new Promise((resolve) => Object.assign(document.querySelector("iframe"), {onload: resolve, src: "about:blank"}))`)
	left := browser.Eval[launch](page, "left()")
	if finishes := browser.Eval[int](page, "finishes"); finishes != 1 || left.Exit != "suspend" || len(left.Suspended) > scorm.MaxSuspendData {
		t.Errorf("%d calls of LMSFinish left %+v", finishes, left)
	}
	return left
}

func TestSCORMScoresClosesAndResumes(t *testing.T) {
	teacher := browser.Open(t, browser.Options{Fragment: browser.SampleFragment})
	page := importPackage(t, teacher.Pack(browser.SampleTitle, "scorm", "kafka-sandbox-scorm.zip"))
	learner := start(page, launch{Status: "not attempted"})
	page.WaitFor(`left().status === "incomplete"`)
	learner.AnswerSample()
	first := leave(t, page)
	if first.Status != "incomplete" || first.Score != "50.0" {
		t.Errorf("half of the lesson left %+v", first)
	}

	learner = start(page, first)
	learner.WaitForTextIn("step-position", "2 of 2")
	learner.FinishSample()
	if second := leave(t, page); second.Status != "completed" || second.Score != "100.0" {
		t.Errorf("the whole lesson left %+v", second)
	}

	start(page, launch{Status: "not attempted"}).WaitForTextIn("step-position", "1 of 2")
	if next := leave(t, page); next.Status != "incomplete" {
		t.Errorf("the next learner at the same computer left %+v", next)
	}
}

func TestSCORMTakesTheWholeCourse(t *testing.T) {
	teacher := browser.Open(t, browser.Options{})
	for _, target := range []string{"page.menu", "pack.open", "pack.all"} {
		teacher.Click(target)
	}
	teacher.Choose("field:format", "scorm")
	page := importPackage(t, teacher.Download("kafka-sandbox-scorm.zip", func() { teacher.Click("pack.submit") }))
	learner := start(page, launch{Status: "not attempted"})
	learner.Click("css=.course-lesson")
	finishBuiltIn(t, learner)
	left := leave(t, page)
	if left.Status != "incomplete" || left.Score == "0.0" || left.Location != "many-readers" {
		t.Errorf("one lesson of the course left %+v", left)
	}
	start(page, left).Text("step-position")
}
