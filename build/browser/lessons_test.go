package browser_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kafkasandbox/build/browser"
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// solveStep does a whole step in one trip to the browser: it answers, runs the moves, and lets the goals' time pass.
const solveStep = `async function solveStep(moves, seconds) {
	const run = async (script) => {
		const {ok, output} = await kafkaSandbox.run(script);
		if (!ok) throw new Error(script + ": " + output);
	};
	const drawn = () => new Promise((resolve) => setTimeout(resolve));
	probe.find("choice:1")?.click();
	for (const move of moves) await run(move);
	for (await drawn(); probe.find("player.next").disabled && seconds > 0; seconds -= 5) {
		await run("sleep 5s");
		await drawn();
	}
}`

func readLesson(t *testing.T, entry course.Entry, language string) *lesson.Lesson {
	t.Helper()
	read, err := entry.Read(language)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func waitForStep(p *browser.Page, index, steps int) {
	p.WaitForTextIn("step-position", fmt.Sprintf("step %d of %d", index+1, steps))
}

func waitForFullScore(p *browser.Page, steps int) {
	p.WaitForTextIn("lesson-finished", fmt.Sprintf("%d of %d", steps, steps))
}

func TestEveryLessonPlaysToItsEnd(t *testing.T) {
	p := browser.Open(t, browser.Options{})
	p.Click("course.start")
	for _, entry := range course.Entries() {
		read := readLesson(t, entry, course.Language)
		p.WaitForTextIn("css=#lesson-title", read.Title.String())
		for i, step := range read.Steps {
			waitForStep(p, i, len(read.Steps))
			moves := []string{}
			for _, move := range step.Solution {
				moves = append(moves, move.Text)
			}
			encoded, _ := json.Marshal(moves)
			p.Exec(fmt.Sprintf("(%s)(%s, %v)", solveStep, encoded, lesson.Grace.Seconds()))
			if i == len(read.Steps)-1 {
				waitForFullScore(p, len(read.Steps))
			}
			p.Exec(`probe.find("player.next").click()`)
		}
	}
	p.WaitForTextIn("tally", fmt.Sprintf("%d of %[1]d", len(course.Entries())))
}

func TestProgressSurvivesAReloadAndMovesByFile(t *testing.T) {
	p := browser.Open(t, browser.Options{Fragment: "lesson=not-a-queue"})
	for range 3 {
		p.Click("producer.send:scanner")
	}
	p.Click("player.next")
	p.Click("choice:3")
	p.Click("player.hint")
	p.Reload()
	waitForStep(p, 1, 4)
	if p.Count(`css=.choice [aria-pressed="true"]`) != 1 || p.Count("hints") != 1 {
		t.Errorf("the answer or the hint is gone: %s", p.Text("lesson"))
	}

	p.Click("mode.lessons")
	exported := p.Download("kafka-sandbox-progress.json", func() { p.Click("course.export") })
	elsewhere := browser.Open(t, browser.Options{})
	elsewhere.Click("mode.lessons")
	elsewhere.Upload("course.import", fileWith(t, "progress.json", string(exported)))
	elsewhere.WaitForTextIn("lesson:not-a-queue", "1 of 4 done")
}

func TestTheLanguageCanChangeInTheMiddleOfAStep(t *testing.T) {
	entry, _ := course.Find("not-a-queue")
	p := browser.Open(t, browser.Options{Fragment: "lesson=" + entry.ID})
	p.Click("producer.send:scanner")
	for _, language := range append(text.Languages(), course.Language) {
		p.Choose("language", language)
		goal := readLesson(t, entry, language).Steps[0].Goals[0]
		p.WaitForTextIn("goals", goal.Words.String())
		p.WaitForTextIn("goals", goal.Label.String()+": 1")
	}
	p.Click("producer.send:scanner")
	p.Click("producer.send:scanner")
	p.Click("player.next")
	waitForStep(p, 1, 4)
}

// tabTo presses Tab, or Shift-Tab if that is the way, until the element with this test id has the focus.
func tabTo(t *testing.T, p *browser.Page, id string) {
	t.Helper()
	target := "probe.find(" + browser.Quote(id) + ")"
	p.WaitFor(target + "?.disabled === false")
	for range 60 {
		const precedes = 2
		switch place := browser.Eval[int](p, "document.activeElement.compareDocumentPosition("+target+")"); {
		case place == 0:
			return
		case place&precedes != 0:
			p.Press(kb.Tab, chromedp.ModifierShift)
		default:
			p.Press(kb.Tab)
		}
	}
	t.Fatalf("Tab does not reach %s", id)
}

func TestALessonIsFinishedByKeyboardAlone(t *testing.T) {
	p := browser.Open(t, browser.Options{Prepare: quickClock})
	use := func(ids ...string) {
		for _, id := range ids {
			tabTo(t, p, id)
			p.Press(kb.Enter)
		}
	}
	use("mode.lessons", "lesson:not-a-queue")
	use(slices.Repeat([]string{"producer.send:scanner"}, 3)...)
	use("player.next", "choice:3")
	for _, read := range []string{"2", "4"} {
		use("consumer.poll:clerk")
		p.WaitForTextIn("goals", "read so far: "+read)
	}
	use("consumer.poll:clerk", "player.next", "choice:3", "group.add", "form.submit", "player.next", "choice:2")
	waitForFullScore(p, 4)
}

func fileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
