package lesson

import (
	"testing"
	"time"

	"kafkasandbox/engine"
)

const (
	sendOne  = "producer send scanner --value mine"
	readThem = "consumer start mine --topic scans --group mine --config auto.offset.reset=earliest"
)

func openSample(t *testing.T, progress Progress) *Session {
	t.Helper()
	return new(Worker).Open(mustParse(t, sample), progress)
}

// press makes moves as a learner would, some seconds apart, and then lets the session take note.
func press(s *Session, lines ...string) {
	for _, line := range lines {
		s.Sandbox().Press(engine.FirstTerminal, line)
		s.Sandbox().Advance(7*time.Second, engine.MaxScriptEvents)
	}
	s.Settle()
}

func solveSample(t *testing.T) Progress {
	t.Helper()
	progress := Progress{}
	s := openSample(t, progress)
	s.Choose(0)
	s.OpenHint()
	press(s, sendOne, sendOne, sendOne)
	s.GoTo(1)
	press(s, readThem)
	s.GoTo(2)
	press(s)
	if finished, solved := s.Score(); finished != 3 || solved != 3 {
		t.Fatalf("%d finished and %d solved", finished, solved)
	}
	return progress
}

func TestGoalsCountInOrderAndShowTheirValue(t *testing.T) {
	s := openSample(t, Progress{})
	if goals := s.Goals(); goals[0].Verdict.Value != "0" || !goals[1].Later {
		t.Errorf("at the start: %+v", goals)
	}
	press(s, sendOne)
	if goals := s.Goals(); !goals[0].Met || goals[1].Later || goals[1].Verdict.Value != "1" {
		t.Errorf("after one: %+v", goals)
	}
	if press(s, sendOne); s.Done() || s.CanGoTo(1) {
		t.Error("the step is done without a prediction")
	}
	s.Choose(0)
	if press(s); s.Result(0) != Solved || !s.CanGoTo(1) || s.CanGoTo(2) {
		t.Error("a wrong prediction cost the step, or opened too much")
	}
}

func TestAGoalThatHoldsForAnInstantStaysMet(t *testing.T) {
	s := openSample(t, Progress{})
	s.Sandbox().Run("", "producer send scanner --count 2\nproducer flush scanner\nkafka-topics.sh --delete --topic scans")
	if s.GoalsMet() != 2 {
		t.Errorf("%+v", s.Goals())
	}
}

func TestShowMeOpensTheWayButEarnsNothing(t *testing.T) {
	s := openSample(t, Progress{})
	s.Choose(1)
	for _, move := range s.ShowMe() {
		press(s, move.Text)
	}
	if _, solved := s.Score(); !s.Done() || solved != 0 || !s.CanGoTo(1) {
		t.Fatalf("done %v, solved %d", s.Done(), solved)
	}
	s.Restart()
	if press(s, sendOne, sendOne); s.Result(0) != Solved || !s.stepRecord().SawSolution {
		t.Errorf("doing it afterwards gave %+v", s.stepRecord())
	}
}

func TestTheNextStepContinuesOnlyFromAFairWorld(t *testing.T) {
	for extra, records := range map[string]string{
		sendOne:                                  "3",
		"producer send scanner --count 9":        "2", // The log can no longer be short.
		"kafka-topics.sh --delete --topic scans": "2",
		readThem:                                 "2", // Nothing is left to do.
	} {
		s := openSample(t, Progress{})
		s.Choose(1)
		press(s, sendOne, sendOne, extra)
		s.GoTo(1)
		if got, _ := s.Sandbox().Ask("topic scans records"); got != records || s.Replaced() != (records == "2") || s.Done() {
			t.Errorf("after %s: %s records, replaced %v", extra, got, s.Replaced())
		}
	}
}

func TestReplayConfirmsWorkAndRefusesWhatWasMadeUp(t *testing.T) {
	verifier := new(Worker).verifier(mustParse(t, sample))
	steps := solveSample(t)["x"].Steps
	if !verifier.verify(0, steps[0].Work) || !verifier.verify(1, steps[1].Work) {
		t.Fatal("honest work does not replay")
	}
	for name, spoil := range map[string]func(*Work){
		"no inputs":       func(w *Work) { w.Inputs = nil },
		"too few":         func(w *Work) { w.Inputs = w.Inputs[:1] },
		"a later start":   func(w *Work) { w.From = 2 },
		"a negative one":  func(w *Work) { w.From = -1 },
		"past the inputs": func(w *Work) { w.First = 9 },
		"another kind":    func(w *Work) { w.Inputs[0].Kind = "win" },
		"endless time":    func(w *Work) { w.Inputs, w.Ended = nil, 1<<63-1 },
	} {
		work := solveSample(t)["x"].Steps[0].Work
		if spoil(work); verifier.verify(0, work) {
			t.Errorf("work with %s passes", name)
		}
	}
	if verifier.verify(1, steps[0].Work) || verifier.verify(0, nil) {
		t.Error("another step's work, or none, passes")
	}
}
