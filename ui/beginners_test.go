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
