package ui

import (
	"strings"
	"testing"
)

func TestPlainCardsLeaveOutTheSmallPrint(t *testing.T) {
	for id, plain := range map[string]bool{"many-readers": true, "sharing-the-work": false} {
		s := openScreen(t, "")
		s.headless.Hash = "lesson=" + id
		s.render()
		card := s.read("group:accounting")
		for _, words := range []string{"Stable", "0 duplicates", "0 missed", "range"} {
			if strings.Contains(card, words) == plain {
				t.Errorf("%s: %q is wrongly shown or left out in: %s", id, words, card)
			}
		}
		if plain && strings.Contains(s.read("producer:gate"), "acks") {
			t.Errorf("%s shows acks", id)
		}
	}
}

func TestAGoalShowsItsLabelledFigureUntilOnlyAnotherTestFails(t *testing.T) {
	s := openLessonScreen(t, strings.Replace(twoSends, "t records at-least 2", "t keys at-least 2 and records at-least 2", 1))
	s.makeMove("choice:1")
	s.expect("lesson", "(sent: 0)")
	s.makeMove("producer.send:p")
	s.makeMove("producer.send:p")
	s.expect("lesson", "(keys: 1)")
}

func TestPlainCardsKeepTheGroupFormShort(t *testing.T) {
	s := openLessonScreen(t, "# Plain\n\nShort.\n\n## One\n\nAdd a group.\n\n### Setup\n\n```sh\ncluster\nkafka-topics.sh --create --topic t\n```\n\n### Show\n\n- cards: plain\n")
	s.click("group.add")
	if form := s.read("sheet"); strings.Contains(form, "Commit offsets") || !strings.Contains(form, "auto.offset.reset") {
		t.Errorf("the form reads: %s", form)
	}
	s.click("form.more")
	s.expect("sheet", "Commit offsets")
}

func TestAStateCountsItsItemsInWords(t *testing.T) {
	s := openScreen(t, `cluster
kafka-topics.sh --create --topic t
cat > keep.py <<'END'
def handle(record, state):
    state["seen"] = [1, 2]
END
producer start p --topic t
producer send p --value v
consumer start c --topic t --group g --handler keep.py --config auto.offset.reset=earliest
sleep 10s`)
	s.expect("state:g", "2 items: [1, 2]")
}

func TestALessonNeitherTakesNorChangesTheSandboxsDock(t *testing.T) {
	s := openScreen(t, "cluster")
	s.click("dock.grow", "mode.lessons", "course.start")
	if s.playUntil("the step starts", s.inLesson); s.dock.tall {
		t.Error("the lesson starts with a tall dock")
	}
	if s.click("mode.sandbox"); !s.dock.tall {
		t.Error("the sandbox has lost its tall dock")
	}
}

func TestGoOnLeadsToALessonThatIsHalfDone(t *testing.T) {
	s := openScreen(t, "")
	s.headless.Hash = "lesson=answer-age"
	s.render()
	s.playUntil("the step starts", s.inLesson)
	s.click("choice:1", "time.skip:1h")
	s.playUntil("the step is done", s.lessons.session.Done)
	s.click("mode.sandbox", "mode.lessons")
	s.expect("course.start", "How old is your answer?")
}
