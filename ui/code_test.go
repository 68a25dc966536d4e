package ui

import (
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine/course"
)

const threeScans = `cluster --brokers 1
kafka-topics --create --topic scans
producer start scanner --topic scans
producer send scanner --count 3 --key 'box-{n%2}' --value arrived
producer flush scanner`

func (s *screen) markedLine() string {
	if attribute(s.need(editorID), "aria-invalid") != "true" {
		return ""
	}
	return s.read("problem")
}

func TestAHandlerIsWrittenRunAndMendedByClicks(t *testing.T) {
	s := openScreen(t, threeScans)
	s.click("group.add")
	s.fill("field:handler", "handler.py")
	starter := attribute(s.need(editorID), "value")
	s.fill(editorID, "import json\n"+starter)
	s.click("form.submit")
	if s.play(time.Second); !strings.Contains(s.markedLine(), "line 1: There is no import") {
		t.Fatalf("the form reads %s", s.read("sheet"))
	}
	s.fill(editorID, starter)
	s.click("form.submit")
	s.play(5 * time.Second)
	s.expect("state:group-1", "box-0")
	if got := s.answer("group group-1 stored box-0"); got != "2" {
		t.Errorf("box-0 was counted %s times", got)
	}

	s.click("code.file:reader-1")
	s.expect("printed", "2 arrived")
	s.fill(editorID, "def handle(record, state):\n    # END\n    while True:\n        pass")
	s.click("code.run")
	s.play(time.Second)
	s.RunScript("producer send scanner\nwait consumer reader-1 state is crashed")
	if s.play(time.Second); !strings.Contains(s.markedLine(), "a loop that never ends") {
		t.Fatalf("the sheet reads %s", s.read("sheet"))
	}
	s.expect("consumer:reader-1", "handler.py, line")
	s.expect("state:group-1", "box-1")
}

func TestALessonKeepsTheLearnersCodeThroughARestartAndShowMe(t *testing.T) {
	s := openScreen(t, "cluster")
	entry, _ := course.Find("the-wall")
	s.enterLesson(entry)
	s.playUntil("the lesson starts", s.inLesson)
	s.lessons.session.Unlocked = true
	s.goToStep(1)
	s.playUntil("the step starts", func() bool { return s.find(editorID) != nil })
	const mine = "def busy(p, r):\n    return 86400 // p * r"
	s.fill(editorID, mine)
	s.click("player.show-me")
	s.playUntil("the solution shows", func() bool { return s.find("outcome") != nil })
	if shown := attribute(s.need(editorID), "value"); !strings.Contains(shown, "86400 / period_s") {
		t.Errorf("the solution shows as %q", shown)
	}
	s.click("player.restart")
	s.playUntil("the draft is back", func() bool { return s.find(editorID) != nil && attribute(s.need(editorID), "value") == mine })
	s.expect("cases", "✗ 0")
	s.click("code.test")
	s.playUntil("the tests pass", s.lessons.session.Done)
	s.expect("cases", "✓ 5760")
}

func TestANewLineIsIndentedAsPythonWantsIt(t *testing.T) {
	for code, want := range map[string]string{
		"def f():\n": "    ", "def f():\n    x = 1\n": "    ", "    if x: \n": "        ", "        return x\n": "    ",
		"    # note:\n": "    ", "    returned = 1\n": "    ", "\n": "",
	} {
		if got := indentAfter(code); got != want {
			t.Errorf("after %q comes %q, want %q", code, got, want)
		}
	}
}

func TestTabShiftsTheSelectedLines(t *testing.T) {
	const code = "a\n  b\n      c\nd"
	for want, got := range map[TextEdit]TextEdit{
		{2, 5, "      b", 8, 8}:            shifted(code, 4, 4, true),
		{2, 13, "b\n  c", 2, 7}:            shifted(code, 3, 14, false),
		{2, 5, "b", 2, 2}:                  shifted(code, 2, 2, false),
		{14, 15, "    d", 19, 19}:          shifted(code, 15, 15, true),
		{0, 5, "    a\n      b", 0, 5 + 8}: shifted(code, 0, 5, true),
	} {
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestTheLessonsWithCodeShowTheControlsThatTheyName(t *testing.T) {
	const sendFile = "producer.csv:scanner form.submit "
	for id, steps := range map[string][]string{
		"the-wall":      {"client.menu:counter consumer.settings:counter field:every=40s form.submit 45s", "code.test", "code.test", ""},
		"count-it-once": {sendFile + sendFile, "code.run 5s " + sendFile + sendFile, "client.menu:clerk consumer.crash:clerk client.revive:clerk time.pause 20s", ""},
	} {
		s := openScreen(t, "cluster")
		entry, _ := course.Find(id)
		s.enterLesson(entry)
		for i, moves := range steps {
			s.playUntil("the step starts", s.inLesson)
			session := s.lessons.session
			if session.AwaitsAnswer() {
				session.Choose(0)
			}
			if strings.HasPrefix(moves, "code.") {
				_, solution, _ := strings.Cut(session.Step().Solution[0].Text, "\n")
				s.fill(editorID, strings.TrimSuffix(solution, "END"))
			}
			for move := range strings.FieldsSeq(moves) {
				s.makeMove(move)
			}
			if s.playUntil("done: "+session.Step().Title.String(), session.Done); i+1 < len(steps) {
				s.click("player.next")
			}
		}
	}
}
