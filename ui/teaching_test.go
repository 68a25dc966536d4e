package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
)

func openAuthoringScreen(t *testing.T, script string) *screen {
	t.Helper()
	s := openScreen(t, script)
	s.click("page.menu", "author.open")
	return s
}

// finishWork plays frames until no progress bar is left.
func (s *screen) finishWork() {
	s.test.Helper()
	s.render()
	for i := 0; s.find("progress") != nil; i++ {
		if s.play(time.Second); i == 1000 {
			s.test.Fatal("the work does not end")
		}
	}
	s.render()
}

func textFile(name, content string) File {
	return File{Name: name, Size: len(content), Data: []byte(content)}
}

func TestTheTemplatePassesTheCheckInEveryLanguage(t *testing.T) {
	for _, choice := range languageChoices() {
		s := openScreen(t, "")
		s.chooseLanguage(choice.Value)
		read, err := lesson.Parse("template.md", s.newLessonText())
		if err == nil {
			err = lesson.Check(read, 1, nil)
		}
		if err != nil || strings.Contains(s.newLessonText(), "{") {
			t.Errorf("%s: %v", choice.Value, err)
		}
	}
}

func TestWritingALessonPreviewsChecksAndTriesIt(t *testing.T) {
	s := openAuthoringScreen(t, "")
	s.fill(lessonSourceID, twoSends)
	s.expect("author-preview", "Not a stack.")
	s.fill(lessonSourceID, twoSends+"More words.")
	s.expect("author-preview", "More words.")

	s.fill(lessonSourceID, strings.Replace(twoSends, "### Hints", "### Hnits", 1))
	s.expect("author-status", "Line 22")
	s.expect("author-preview", "More words.")

	s.fill(lessonSourceID, strings.Replace(twoSends, "--count 2", "--count 1", 1))
	s.click("author.check")
	s.finishWork()
	s.expect("author-status", "Line 21 of the lesson: The solution does not meet this goal")
	s.fill(lessonSourceID, twoSends)
	s.click("author.check")
	s.finishWork()
	s.expect("author-status", "The lesson passes.")

	s.click("author.step:1", "author.try", "choice:1")
	s.sendTwo()
	s.expect("outcome", "Well done.")
	s.click("author.back")
	if s.need("authoring"); len(s.progress()) > 0 {
		t.Errorf("trying a lesson left progress: %v", s.progress())
	}
}

func TestAnEndlessCheckLeavesThePageAlive(t *testing.T) {
	s := openAuthoringScreen(t, "")
	s.fill(lessonSourceID, strings.Replace(twoSends, "--count 2", "--rate 100\nsleep 7d", 1))
	s.click("author.check")
	s.play(2 * redrawEvery)
	s.need("progress")
	s.click("work.cancel")
	s.expect("author-status", "Saved")
}

func TestAStepStartsFromTheTeachersSandbox(t *testing.T) {
	s := openAuthoringScreen(t, shop+"producer send shop --count 7\nproducer flush shop")
	s.click("author.own-world")
	s.finishWork()
	s.click("author.try")
	if s.expect("step-position", "1 of 1"); s.answer("topic orders records") != "7" {
		t.Errorf("the set-up is %v", s.lessons.session.Step().Setup)
	}
}

func draftSources(s *screen) []string {
	return slices.Sorted(slices.Values(namesOf(s.lessonDrafts(), func(draft *lessonDraft) string { return draft.source })))
}

func TestDraftsSurviveAReloadAndTwoTabs(t *testing.T) {
	first := openAuthoringScreen(t, "")
	first.fill(lessonSourceID, "# A")
	second := first.reopen()
	second.click("mode.lessons", "draft.edit:1")
	second.fill(lessonSourceID, "# A, second")
	first.fill(lessonSourceID, "# A, first")
	first.expect("author-status", "Both versions are kept")
	second.fill(lessonSourceID, "# A, second again")
	if got := draftSources(first.reopen()); !slices.Equal(got, []string{"# A, first", "# A, second again"}) {
		t.Errorf("the drafts are %q", got)
	}

	second.click("mode.lessons", "draft.delete:2", "draft.delete.confirm")
	first.fill(lessonSourceID, "# A, first again")
	if got := draftSources(first.reopen()); !slices.Equal(got, []string{"# A, first again", "# A, second again"}) {
		t.Errorf("after a deletion the drafts are %q", got)
	}
}

// The first release stored drafts like this. Every later one must read them.
func TestADraftOfFormat1StillOpensAndANewerOneIsLeftAlone(t *testing.T) {
	const newer = "kafka-sandbox lesson draft 2\n?"
	s := openAuthoringScreen(t, "")
	s.headless.Stored["kafka-sandbox.lesson-draft.1"] = newer
	s.headless.Stored["kafka-sandbox.lesson-draft.2"] = "kafka-sandbox lesson draft 1\n# Kept\n## Step"
	s.fill(lessonSourceID, "# New")
	if got := draftSources(s); !slices.Equal(got, []string{"# Kept\n## Step", "# New"}) || s.headless.Stored[slotKey(1)] != newer {
		t.Errorf("the drafts are %q", got)
	}
}

func TestADraftThatCannotBeStoredStaysAndSaysSo(t *testing.T) {
	s := openAuthoringScreen(t, "")
	s.host = fullStorage{s.headless}
	s.fill(lessonSourceID, twoSends)
	s.need("unsaved")
	s.click("mode.lessons", "draft.edit:1", "author.download")
	if got := string(s.headless.Downloads["two-sends.md"]); got != twoSends {
		t.Errorf("the download is %q", got)
	}
}

func TestALessonTravelsByLinkAndByFile(t *testing.T) {
	teacher := openAuthoringScreen(t, "")
	teacher.headless.URL = "https://school.example/kafka.html"
	teacher.fill(lessonSourceID, twoSends)
	teacher.click("author.share", "share.copy")

	learner := openScreen(t, "")
	_, learner.headless.Hash, _ = strings.Cut(teacher.headless.Clipboard, "#")
	learner = learner.reopen()
	learner.expect("lesson", "Two sends")

	other := openScreen(t, "")
	other.takeDrop([]File{textFile("Copy (1).MD", "\ufeff"+strings.ReplaceAll(twoSends, "\n", "\r\n"))})
	if other = other.reopen(); other.lessons.entry.ID != learner.lessons.entry.ID {
		t.Errorf("the file is lesson %q, and the link %q", other.lessons.entry.ID, learner.lessons.entry.ID)
	}
	other.takeDrop([]File{textFile("old.md", "# \xd3\xf0\xee\xea")})
	other.render()
	other.expect("course-notice", "old.md (This is not UTF-8")
	other.takeDrop([]File{textFile("broken.md", "# Title\n## Step\n### Gaols\n- a")})
	other.render()
	other.expect("author-status", "Line 3")
}

func handInFrom(t *testing.T, name string, play func(*screen)) File {
	t.Helper()
	s := openLessonScreen(t, twoSends)
	play(s)
	s.click("mode.lessons", "hand-in.open")
	s.fill(handInNameID, name)
	s.click("hand-in.save")
	for file, content := range s.headless.Downloads {
		return textFile(file, string(content))
	}
	t.Fatal("nothing was saved")
	return File{}
}

func TestTheClassTableReplaysEachFileOnItsOwn(t *testing.T) {
	honest := handInFrom(t, "=Аня+1", func(s *screen) {
		s.click("choice:2", "player.hint")
		s.sendTwo()
		s.click("player.next")
	})
	watched := handInFrom(t, "B", func(s *screen) {
		s.click("choice:1", "player.show-me")
		s.until("outcome")
	})
	forged := textFile("c.json", strings.NewReplacer(`"shown"`, `"solved"`, `"B"`, `""`).Replace(string(watched.Data)))
	files := []File{
		textFile("cut.json", string(honest.Data[:90])), honest, watched, forged, honest,
		{Name: "huge.json", Size: lesson.MaxProgressBytes + 1}, textFile("photo.png", "\x89PNG\x00"),
	}

	s := openScreen(t, "")
	s.takeDrop(files)
	s.finishWork()
	s.expect("class-table", "lessons that are not here")
	s.takeDrop([]File{textFile("lesson.md", twoSends)})
	s.finishWork()
	s.click("class.export")
	rows := strings.Split(string(s.headless.Downloads[classFile]), "\r\n")
	for i, want := range []string{
		"\ufeffLearner,Steps confirmed,\"Claimed, not confirmed\",Solutions watched,Hints opened,Right answers,Questions answered,Two sends (of 2),File,Remark",
		"'=Аня+1,2,0,0,1,1,1,2,results-аня-1.json,",
		"B,0,0,1,0,0,1,0,results-b.json,",
		"c,0,1,1,0,0,1,0,c.json,",
		"cut,,,,,,,,cut.json,This file of progress is damaged",
		"huge,,,,,,,,huge.json,A file of progress can have at most",
		"photo,,,,,,,,photo.png,This is not a file of progress",
	} {
		if len(rows) != 8 || !strings.HasPrefix(rows[i], want) {
			t.Fatalf("want row %q in:\n%s", want, strings.Join(rows, "\n"))
		}
	}
}

func TestAClickerLeadsThroughALesson(t *testing.T) {
	s := openLessonScreen(t, twoSends)
	key := func(key, tag string) {
		for _, handler := range s.results.Out.Out[0].DOMEventHandlerSpecList {
			if handler.EventType == "keydown" {
				handler.Func(newFakeEvent(props{"key": key, "target": props{"tagName": tag}}))
			}
		}
		s.play(5 * time.Second)
	}
	key("PageDown", "BODY")
	s.lacks("demonstration")

	s.click("page.menu", "present.open")
	key("ArrowRight", "INPUT")
	s.lacks("demonstration")
	key("PageDown", "INPUT")
	s.need("demonstration")
	s.lacks("outcome")
	key("ArrowRight", "BODY")
	s.expect("reason:choice:2", "A log.")
	key("PageDown", "BODY")
	s.expect("step-position", "step 2")
	key("PageUp", "BODY")
	s.expect("step-position", "step 1")
	if key(".", "BODY"); !s.clock.paused || !strings.Contains(s.headless.Hash, "present=1") {
		t.Errorf("paused: %v, at %s", s.clock.paused, s.headless.Hash)
	}
	s.click("present.leave")
	s.lacks("presenter")
}

func TestOwnLessonsKeepTheirIDOfFormat1(t *testing.T) {
	// Progress and results are filed under it, so it must not change from one release to the next.
	if entry, err := course.Own("x.md", twoSends); err != nil || entry.ID != "own-6667e9af" {
		t.Errorf("%s, %v", entry.ID, err)
	}
}
