package browser_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"kafkasandbox/build/browser"
)

func openSaved(t *testing.T, content []byte) *browser.Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.html")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return browser.Open(t, browser.Options{URL: browser.FileURL(path)})
}

func TestTheOfflineCopyRunsAndCarriesTheLicences(t *testing.T) {
	page := browser.Open(t, browser.Options{URL: publish(t), Fragment: "theme=dark"})
	page.Run("kafka-topics.sh --create --topic private-work")
	page.Click("page.menu")
	content := page.Download("kafka-sandbox.html", func() { page.Click("pack.offline") })
	if bytes.Contains(content, []byte("private-work")) {
		t.Error("the copy holds the learner's work")
	}
	copied := openSaved(t, content)
	expectJS(t, copied, `document.compatMode === "CSS1Compat" && !document.documentElement.dataset.theme`)
	copied.Click("page.menu")
	copied.Click("licences.open")
	copied.WaitForTextIn("licences", "The Go Authors")
}

func TestALessonWrittenInThePagePacksAndPacksAgain(t *testing.T) {
	const title = browser.SampleTitle
	page := browser.Open(t, browser.Options{})
	click("page.menu", "author.open")(page)
	page.Type("lesson-source", browser.SampleLesson)
	page.WaitForTextIn("author-preview", title)
	first := openSaved(t, page.Pack(title, "html", "kafka-sandbox.html"))
	first.WaitForText(title)
	second := openSaved(t, first.Pack(title, "html", "kafka-sandbox.html"))
	second.AnswerSample()
	second.FinishSample()
	second.Click("mode.lessons")
	if listed := second.Count("css=.course-lesson"); listed != 1 {
		t.Errorf("the packed course has %d lessons", listed)
	}
}
