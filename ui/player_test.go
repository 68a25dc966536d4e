package ui

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
)

// twoSends has ´ for a backtick.
var twoSends = strings.ReplaceAll(`# Two sends
## Send
A [record](#record), <b>not bold</b> and [no link](javascript:alert(1)).
### Setup
´´´
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 1
producer start p --topic t
´´´
### Show
- panels: producers, topics
- controls: send
- details: none
### Question
Where?
- [ ] First
  > Not a stack.
- [x] Last
  > A log.
### Goals
- Send two (sent) ´expect topic t records at-least 2´
### Hints
- One hint.
- Another hint.
### Solution
´´´
producer send p --count 2
´´´
### Afterwards
Well done.
## End
The [record](#record) again.
`, "´", "`")

func openLessonScreen(t *testing.T, source string) *screen {
	t.Helper()
	s := openScreen(t, "")
	entry, err := course.Own("x.md", source)
	if err != nil {
		t.Fatal(err)
	}
	s.setCourse([]course.Entry{entry})
	s.render()
	s.click("course.start")
	return s
}

// reopen is a reload, or another tab: a new page on the same storage and address.
func (s *screen) reopen() *screen {
	host := *s.headless
	host.Storages[PageSpan] = nil
	again := &screen{test: s.test, headless: &host}
	again.App = NewApp(again.headless)
	again.render()
	return again
}

func (s *screen) lacks(ids ...string) {
	s.test.Helper()
	for _, id := range ids {
		if s.find(id) != nil {
			s.test.Errorf("%s is on the page: %s", id, s.read(id))
		}
	}
}

// until plays frames until the page has an element.
func (s *screen) until(id string) {
	s.test.Helper()
	for i := 0; i < 600 && s.find(id) == nil; i++ {
		s.play(time.Second)
	}
	s.need(id)
}

func (s *screen) sendTwo() {
	s.click("producer.send:p", "producer.send:p")
	s.play(time.Second)
}

func TestAStepGoesFromPredictionToExplanation(t *testing.T) {
	s := openLessonScreen(t, twoSends)
	var events []LessonEvent
	s.lessons.listen = func(event LessonEvent) { events = append(events, event) }
	s.expect("lesson", "<b>not bold</b> and no link.")
	s.expect("glossary", "record")
	s.lacks("goals", "terminal-input", "clock", "placement", "topic.settings:t", "tour")

	s.click("choice:1", "producer.send:p", "player.hint")
	s.play(time.Second)
	s.expect("goals", "Send two (sent: 1)")
	s.lacks("reason:choice:1", "outcome")
	if hints := s.read("hints"); hints != "One hint." {
		t.Errorf("the hints read %q", hints)
	}

	s.sendTwo()
	s.expect("reason:choice:1", "Not a stack.")
	s.expect("reason:choice:2", "A log.")
	s.expect("outcome", "Well done.")
	s.click("player.next")
	s.expect("lesson-finished", "2 of 2")
	s.lacks("glossary")
	id := s.lessons.entry.ID
	want := []LessonEvent{{GoalMet, id, 1, 1, 0, 2}, {StepFinished, id, 1, 0, 1, 2}, {StepFinished, id, 2, 0, 2, 2}, {LessonCompleted, id, 2, 0, 2, 2}}
	if !slices.Equal(events, want) || s.headless.Focused != stepTitleID {
		t.Errorf("the events were %v, and the focus is on %s", events, s.headless.Focused)
	}
}

func TestShowMeEarnsNothingUntilTheStepIsRedone(t *testing.T) {
	s := openLessonScreen(t, twoSends)
	s.click("choice:2", "player.show-me")
	s.until("outcome")
	s.expect("demonstration", "producer send p --count 2")
	s.click("player.next")
	s.expect("lesson-finished", "1 of 2")

	s.click("player.step:1")
	s.expect("goals", "sent: 0")
	s.sendTwo()
	if _, solved, steps := s.courseScore(); solved != 2 || steps != 2 {
		t.Errorf("%d of %d", solved, steps)
	}
}

func TestShowMePlaysEveryBuiltInStep(t *testing.T) {
	for _, entry := range course.Entries() {
		t.Run(entry.ID, func(t *testing.T) {
			t.Parallel()
			s := openScreen(t, "")
			s.openEntry(entry)
			for _, step := range s.lessonOf(entry).Steps {
				s.render()
				if s.until("lesson"); step.Question != nil {
					s.click("choice:1")
				}
				if len(step.Goals) > 0 {
					s.click("player.show-me")
				}
				s.until("outcome")
				s.click("player.next")
			}
		})
	}
}

func TestTheOwnSandboxWaitsDuringALesson(t *testing.T) {
	s := openScreen(t, shop)
	before := s.sandbox.Digest()
	s.click("mode.lessons", "lesson:not-a-queue", "producer.send:scanner")
	s.play(time.Second)
	s.click("mode.lessons", "lesson:not-a-queue")
	s.expect("goals", "in the log: 1")
	s.click("mode.sandbox")
	if s.need("terminal-input"); s.sandbox.Digest() != before || s.headless.Hash != "" {
		t.Errorf("the sandbox changed, or the address is still %q", s.headless.Hash)
	}
}

func TestTwoTabsKeepEachOthersProgress(t *testing.T) {
	first := openScreen(t, "")
	second := first.reopen()
	first.click("mode.lessons", "lesson:not-a-queue")
	second.click("mode.lessons", "lesson:many-readers", "choice:1")
	first.click("producer.send:scanner", "producer.send:scanner", "producer.send:scanner")
	first.play(time.Second)
	first.click("player.next")

	third := first.reopen()
	third.expect("step-position", "step 2 of")
	third.click("mode.lessons")
	third.expect("lesson:many-readers", "1 of")
}

type fullStorage struct{ *Headless }

func (fullStorage) Store(string, string) error { return errors.New("full") }

func TestProgressThatCannotBeStoredOrReadIsNotLost(t *testing.T) {
	s := openLessonScreen(t, twoSends)
	const newer = `{"format":"kafka-sandbox progress","version":2}`
	s.headless.Stored[progressKey] = newer
	if s.click("choice:1"); s.headless.Stored[unreadProgressKey] != newer {
		t.Error("a newer release's progress was overwritten")
	}

	s.host = fullStorage{s.headless}
	s.sendTwo()
	s.click("mode.lessons", "course.export")
	s.need("unsaved")
	s.importProgress([]File{{Name: "notes.json", Data: []byte("{}")}})
	s.render()
	s.expect("course-notice", "not a file of progress")
	exported, err := lesson.ParseResults(string(s.headless.Downloads[progressFile]))
	if _, solved := exported.Lessons.Score(s.lessons.session.Lesson()); err != nil || solved != 1 {
		t.Errorf("the export has %d steps: %v", solved, err)
	}
}

func TestAnEndlessSetupCanBeStopped(t *testing.T) {
	s := openLessonScreen(t, strings.Replace(twoSends, "--topic t\n", "--topic t\nproducer send p --rate 100\nsleep 7d\n", 1))
	s.play(redrawEvery)
	s.need("waiting")
	s.click("course.stop", "mode.sandbox")
	s.need("producer:scanner")
}

func TestABrokenSetupNamesItsLineAndEarnsNothing(t *testing.T) {
	s := openLessonScreen(t, strings.Replace(twoSends, "producer start", "producr start", 1))
	s.expect("problem", "Line 8")
}

func TestClearingProgressLeavesNothingForTheNextLearner(t *testing.T) {
	s := openScreen(t, "")
	entry, _ := course.Find("the-wall")
	steps := s.lessonOf(entry).Steps
	task := slices.IndexFunc(steps, func(step lesson.Step) bool { return step.Layout.Code != "" })
	s.progress()[entry.ID] = &lesson.Record{At: task}
	s.openEntry(entry)
	s.lessons.session.Choose(0)
	s.render()
	s.fill(editorID, "my answer")
	s.click("mode.lessons", "course.export", "course.clear", "course.clear.confirm")
	for key, value := range s.headless.Stored {
		if key == progressKey || value == "my answer" {
			t.Errorf("%s is still stored", key)
		}
	}
	s.takeDrop([]File{textFile(progressFile, string(s.headless.Downloads[progressFile]))})
	if s.progress()[entry.ID].At != task {
		t.Error("dropping the export did not bring the progress back")
	}
}

func TestAnErrorNamesItsExceptionOnce(t *testing.T) {
	s := openScreen(t, shop)
	s.click("broker.menu:1", "broker.restart:1")
	s.fill("field:advertised.listeners", "localhost:9092")
	s.click("form.submit")
	s.play(time.Second)
	if got := s.read("problem"); strings.Count(got, "IllegalArgumentException") != 1 {
		t.Errorf("the error reads %q", got)
	}
}
