package diff

import (
	"slices"
	"strings"
	"testing"

	"github.com/vugu/vugu"
)

func TestEventsBubbleUntilStopped(t *testing.T) {
	var heard []string
	hear := func(name string) func(vugu.DOMEvent) {
		return func(event vugu.DOMEvent) {
			if heard = append(heard, name); name == "stopper" {
				event.StopPropagation()
			}
		}
	}
	s := newStage()
	root, _ := s.show(on("click", element("main",
		on("click", element("button"), hear("button")),
		on("click", element("button"), hear("stopper")),
	), hear("root")))

	for _, c := range []struct {
		name      string
		mark      int
		eventType string
		bubbles   bool
		want      string
	}{
		{"a click", root.children[0].mark, "click", true, "button root"},
		{"a stopped click", root.children[1].mark, "click", true, "stopper"},
		{"an event that does not bubble", root.children[0].mark, "click", false, "button"},
		{"a click outside", 0, "click", true, "root"},
		{"another event", root.children[0].mark, "keydown", true, ""},
		{"a click on an element that is gone", 99, "click", true, ""},
	} {
		heard = nil
		handled := s.Dispatch(c.mark, &fakeEvent{eventType: c.eventType, bubbles: c.bubbles})
		if got := strings.Join(heard, " "); got != c.want || handled != (c.want != "") {
			t.Errorf("%s reached %q (handled: %v), want %q", c.name, got, handled, c.want)
		}
	}
	if !slices.Equal(s.document.listening, []string{"click"}) {
		t.Errorf("listens to %v, want one listener for clicks", s.document.listening)
	}
}

func TestTheLatestHandlerRuns(t *testing.T) {
	s := newStage()
	var button *fakeNode
	heard := 0
	for render := 1; render <= 2; render++ {
		button, _ = s.show(on("click", element("button"), func(vugu.DOMEvent) { heard += render }))
	}
	if s.fire(button, "click"); heard != 2 {
		t.Errorf("the handlers of renders 1 and 2 add up to %d, want the second alone", heard)
	}
}

func TestAFieldKeepsTypingUntilAHandlerTakesIt(t *testing.T) {
	s := newStage()
	field := func(value string) *vugu.VGNode { return on("change", element("input value="+value), ignore) }
	input, _ := s.show(field("3"))

	input.value = "3x"
	s.fire(input, "input")
	if s.show(field("3")); input.value != "3x" {
		t.Errorf("a render in the middle of typing left %q", input.value)
	}
	s.fire(input, "change")
	if s.show(field("3")); input.value != "3" {
		t.Errorf("refused input left %q, want the model's 3", input.value)
	}
	if s.show(field("")); input.value != "" {
		t.Errorf("clearing the model left %q", input.value)
	}
}

func TestAFieldWithNoValueIsLeftAlone(t *testing.T) {
	s := newStage()
	input, _ := s.show(on("input", element("input"), ignore))
	input.value = "typed"
	s.fire(input, "input")
	if s.show(on("input", element("input"), ignore)); input.value != "typed" {
		t.Errorf("the field shows %q", input.value)
	}
}

func TestACheckboxFollowsTheModel(t *testing.T) {
	s := newStage()
	box, _ := s.show(on("change", element("input type=checkbox checked"), ignore))
	box.checked = false
	s.fire(box, "change")
	if s.show(on("change", element("input type=checkbox checked"), ignore)); !box.checked {
		t.Error("a refused change stayed")
	}
	if s.show(element("input type=checkbox")); box.checked {
		t.Error("the box stayed checked")
	}
}

func TestASelectGetsItsValueAgainWhenOptionsChange(t *testing.T) {
	s := newStage()
	choice, _ := s.show(element("select value=b", element("option value=a")))
	choice.value = "" // a browser cannot choose an option that is not there
	if s.show(element("select value=b", element("option value=a"), element("option value=b"))); choice.value != "b" {
		t.Errorf("the select shows %q", choice.value)
	}
}
