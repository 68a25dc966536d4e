package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kafkasandbox/engine"
)

const (
	streaming = "producer start p --topic t; producer send p --rate 100\n"
	// endless would reach the limit on work, many slices from now.
	endless = streaming + "echo began\nsleep 365d\necho never"
)

// yielding opens the page on an empty cluster, and collects the answers to the scripts that queue gives it.
func yielding(t *testing.T) (s *screen, queue func(script string), answers *[]string) {
	s, answers = openScreen(t, "cluster"), &[]string{}
	s.headless.Yielding = true
	return s, func(script string) {
		s.QueueScript(script, func(ok bool, output string) { *answers = append(*answers, fmt.Sprint(ok, " ", output)) })
	}, answers
}

func (s *screen) finishCalls() {
	for s.calls.busy() {
		s.headless.Resume()
	}
}

func TestFramesBetweenSlicesChangeNothingAndCallsKeepTheirOrder(t *testing.T) {
	scripts := []string{streaming + "sleep 10m; show producer p acked", "producer stop p; show topic t records", "false"}
	s, queue, answers := yielding(t)
	native := s.sandbox.Copy()
	var want []string
	for _, script := range scripts {
		queue(script)
		outcome := native.Run("script", script)
		want = append(want, fmt.Sprint(outcome.OK, " ", outcome.Output()))
	}
	slicesRun := 1
	for ; s.calls.busy(); slicesRun++ {
		s.play(time.Second)
		s.headless.Resume()
	}
	if !slices.Equal(*answers, want) || s.sandbox.Digest() != native.Digest() || slicesRun == 1 {
		t.Errorf("%d slices gave %q, want %q and the same session", slicesRun, *answers, want)
	}
}

func TestALongScriptShowsItsLineAndCanBeCancelled(t *testing.T) {
	s, queue, answers := yielding(t)
	queue(endless)
	queue("echo next")
	if s.Frame(patience/2, frameBudget); len(s.notices) > 0 && s.notices[len(s.notices)-1].Kind == scriptNotice {
		t.Error("the notice came at once")
	}
	s.play(patience)
	s.headless.Resume()
	s.render()
	s.expect(scriptNotice, "at line 3 of 4")
	s.click("script.cancel")
	s.finishCalls()
	if want := []string{"false began\nscript:3: The command was interrupted.\n", "true next\n"}; !slices.Equal(*answers, want) {
		t.Errorf("the answers are %q, want %q", *answers, want)
	}
	if slices.ContainsFunc(s.notices, func(notice *Notice) bool { return notice.Kind == scriptNotice }) {
		t.Error("the notice has stayed")
	}
}

func TestLeavingAScriptsWorldEndsIt(t *testing.T) {
	for name, leave := range map[string]func(*screen){
		"another sandbox": func(s *screen) { s.replaceSandbox(engine.New(engine.DefaultSeed)) },
		"a rewind":        func(s *screen) { s.travel(s.sandbox.Seek(engine.Moment{Inputs: 1})) },
	} {
		s, queue, answers := yielding(t)
		queue(endless)
		queue("show cluster producers")
		leave(s)
		if s.finishCalls(); len(*answers) != 2 || !strings.Contains((*answers)[0], "interrupted") || (*answers)[1] != "true 0\n" {
			t.Errorf("after %s the answers are %q", name, *answers)
		}
	}
}

func TestAPanicFailsOneCallAndGoesBackToBeforeIt(t *testing.T) {
	s, queue, answers := yielding(t)
	queue(endless)
	queue("show cluster producers")
	s.play(time.Second)
	s.sandbox.OnChange(func() { panic("on purpose") })
	func() {
		defer func() {
			s.sandbox.OnChange(nil)
			s.Recover(fmt.Sprint(recover()))
		}()
		s.headless.Resume()
	}()
	if s.finishCalls(); !slices.Equal(*answers, []string{"false " + sandboxFailed + "\n", "true 0\n"}) {
		t.Errorf("the answers are %q", *answers)
	}
}
