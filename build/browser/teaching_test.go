package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
)

func TestALessonGoesFromItsAuthorToALearnerAndBack(t *testing.T) {
	teacher := browser.Open(t, browser.Options{})
	click("page.menu", "author.open")(teacher)
	source := browser.Eval[string](teacher, `probe.find("lesson-source").value`)
	teacher.Type("lesson-source", strings.Replace(source, "My lesson", "<i>Orders</i>", 1))
	teacher.WaitForTextIn("author-preview", "<i>Orders</i>")
	teacher.Reload()
	click("mode.lessons", "draft.edit:1", "author.check")(teacher)
	teacher.WaitForTextIn("author-status", "The lesson passes.")
	file := teacher.Download("i-orders-i.md", func() { teacher.Click("author.download") })

	learner := browser.Open(t, browser.Options{})
	learner.Click("mode.lessons")
	learner.Upload("draft.open", fileWith(t, "homework.md", string(file)))
	click("choice:1", "producer.send:shop", "producer.send:shop", "producer.send:shop", "player.next", "hand-in.open")(learner)
	learner.Type("hand-in.name", "Learner 1")
	results := learner.Download("results-learner-1.json", func() { learner.Press(kb.Enter) })

	click("page.menu", "class.open")(teacher)
	teacher.Upload("class.pick", fileWith(t, "cut.json", string(results[:80])), fileWith(t, "1.json", string(results)))
	teacher.WaitForTextIn("class-table", "damaged")
	table := teacher.Download("kafka-sandbox-class.csv", func() { teacher.Click("class.export") })
	if !strings.Contains(string(table), "\r\nLearner 1,1,0,0,0,1,1,1,1.json,\r\n") {
		t.Errorf("the table is:\n%s", table)
	}
}

func TestPresentationModeIsLargeAndFollowsAClicker(t *testing.T) {
	p := browser.Open(t, browser.Options{Fragment: "lesson=not-a-queue&present=1", Prepare: quickClock})
	expectJS(t, p, `parseFloat(getComputedStyle(probe.find("lesson")).fontSize) >= 18`)
	for presses := 0; !strings.Contains(p.Text("step-position"), "step 2"); presses++ {
		if presses == 1000 {
			t.Fatalf("Page Down leads nowhere: %s", p.Text("lesson"))
		}
		p.Press(kb.PageDown)
	}
	p.Press(kb.PageUp)
	waitForStep(p, 0, 4)
	expectJS(t, p, `document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight`)
}
