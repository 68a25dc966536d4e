package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// ThroughSave writes a sandbox's history as a link and reads it back. Package save imports this one, so a test
// outside it sets this.
var ThroughSave func(*Sandbox) (History, error)

// straightTo is the digest of a journal at each of some moments, in order, found without any of the rewinding code.
func straightTo(kept Journal, moments []Moment) (digests []uint64) {
	s := New(kept.Seed)
	for _, m := range moments {
		for len(s.journal.Entries) < m.Inputs {
			next := kept.Entries[len(s.journal.Entries)]
			s.Advance(public(s.journal.Last+next.After)-s.Elapsed(), unlimited)
			_ = s.Redo(next) // A refusal would show in the digest.
		}
		s.Advance(m.Elapsed-s.Elapsed(), unlimited)
		digests = append(digests, s.Digest())
	}
	return digests
}

// someMoments are in order: just before and after inputs, soon after them, and anywhere.
func someMoments(kept Journal, dice *rand.Rand, count int) (moments []Moment) {
	for range count {
		input := dice.IntN(len(kept.Entries) + 1)
		soon := time.Duration(dice.Int64N(int64(time.Second) >> dice.IntN(16)))
		anywhere := time.Duration(dice.Int64N(int64(kept.End().Elapsed) + 1))
		choices := []Moment{kept.Before(input), kept.After(input), kept.At(kept.After(input).Elapsed + soon), kept.At(anywhere)}
		moments = append(moments, choices[dice.IntN(len(choices))])
	}
	slices.SortFunc(moments, func(a, b Moment) int { return int(a.Elapsed-b.Elapsed) + a.Inputs - b.Inputs })
	return moments
}

// checkRewind opens a session's save, and seeks about in it. Each moment must be as it is when run straight to.
func checkRewind(original *Sandbox, seeks int) error {
	history, err := ThroughSave(original)
	if err != nil {
		return err
	}
	trip := Open(history)
	s, dice := trip.Sandbox, rand.New(rand.NewPCG(original.Seed(), 6))
	s.KeepCheckpoints()
	// Extra checkpoints, at any event, stand in for those of a session with far more work in it.
	for !trip.Continue(1 + dice.IntN(2000)) {
		s.timeline.checkpoints.meter.work += int64(dice.IntN(workBetween / 2))
	}
	if err := trip.Problem(); err != nil || s.Digest() != original.Digest() || s.Rewound() {
		return fmt.Errorf("the save replays differently: %w", err)
	}
	moments := append(someMoments(original.Journal(), dice, seeks), original.Moment())
	want := straightTo(original.Journal(), moments)
	for _, i := range dice.Perm(len(moments)) {
		for trip := s.Seek(moments[i]); !trip.Continue(1 << dice.IntN(14)); {
		}
		if s.Moment() != moments[i] || s.Digest() != want[i] {
			return fmt.Errorf("seeking to %+v gives another state, at %+v", moments[i], s.Moment())
		}
	}
	return nil
}

func TestSeekingGivesTheStateOfRunningStraightThere(t *testing.T) {
	eachSession(t, func(t *testing.T, original *Sandbox) {
		if err := checkRewind(original, 12); err != nil {
			t.Error(err)
		}
	})
}

// withThreeSends has sent a, b and c, ten seconds apart.
func withThreeSends(t *testing.T) *Sandbox {
	t.Helper()
	s := withOrders(t)
	s.KeepCheckpoints()
	for _, value := range []string{"a", "b", "c"} {
		s.Press(FirstTerminal, "producer send shop --key k --value "+value)
		seconds(s, 10)
	}
	return s
}

func wantValues(t *testing.T, s *Sandbox, want string) {
	t.Helper()
	wantOutput(t, s.Copy(), "kafka-console-consumer --topic orders --from-beginning", strings.ReplaceAll(want, " ", "\n")+"\n")
}

func TestPlayingFromThePastGivesTheLaterInputsAgain(t *testing.T) {
	s := withThreeSends(t)
	present, digest := s.Moment(), s.Digest()
	s.SeekNow(s.Journal().Before(2))
	if moved := s.Tick(time.Second, true, unlimited); moved != 0 || !s.Rewound() {
		t.Fatalf("paused in the past, the clock moved by %v", moved)
	}
	wantValues(t, s, "a")
	for range 20 {
		s.Tick(time.Second, false, unlimited)
	}
	if s.Rewound() || s.Moment() != present || s.Digest() != digest {
		t.Errorf("playing on led to %+v, not to %+v as it was", s.Moment(), present)
	}
}

func TestActingInThePastBranchesAndLosesNothing(t *testing.T) {
	s := withThreeSends(t)
	first := s.Digest()
	s.SeekNow(s.Journal().Before(2))
	s.Press(FirstTerminal, "producer send shop --key k --value x")
	seconds(s, 60)
	second := s.Digest()
	wantValues(t, s, "a x")
	for i, want := range []uint64{first, second, first} {
		if branches := s.WholeHistory().Branches; len(branches) != 1 {
			t.Fatalf("there are %d branches", len(branches))
		}
		if s.Switch(0).Continue(unlimited); s.Digest() != want || s.Rewound() {
			t.Errorf("switch %d gives another state", i+1)
		}
	}
	wantValues(t, s, "a b c")
}

func TestActingInsideASkipDoesNotLeapToItsEnd(t *testing.T) {
	s := withOrders(t)
	s.Press(FirstTerminal, SkipLine(time.Hour, nil))
	s.Hurry(unlimited)
	s.SeekNow(s.Journal().At(time.Minute))
	s.Press(FirstTerminal, "echo here")
	if s.Tick(time.Second, false, unlimited); s.Elapsed() != time.Minute+time.Second {
		t.Errorf("the clock is at %v", s.Elapsed())
	}
}

func TestOnlyTheOldestBranchesAreDroppedAtTheLimit(t *testing.T) {
	s := New(DefaultSeed)
	for n := range MaxBranches + 2 {
		s.SeekNow(Moment{})
		s.Press(FirstTerminal, fmt.Sprint("echo ", n))
	}
	if branches := s.WholeHistory().Branches; len(branches) != MaxBranches || branches[0].Describe(0) != "echo 1" {
		t.Errorf("there are %d branches, from %q", len(branches), branches[0].Describe(0))
	}
}

func TestEveryFactCanBeRewoundToJustBeforeIt(t *testing.T) {
	s := withThreeSends(t)
	s.Press(FirstTerminal, "consumer crash c1")
	s.Press(FirstTerminal, "broker crash 2")
	seconds(s, 60)
	told, _ := s.Facts(0)
	present := s.Moment()
	for _, each := range told {
		s.SeekNow(present)
		s.SeekNow(s.BeforeFact(&each))
		before := s.world().Env.Facts.Count()
		if s.StepToFact(unlimited); before >= each.Number || s.world().Env.Facts.Count() < each.Number {
			t.Errorf("fact %d (%s): %d facts before it, %d after a step", each.Number, each.Kind, before, s.world().Env.Facts.Count())
		}
	}
}

func TestSteppingBackReachesTheStartAndNoFurtherThanTheHistoryBegins(t *testing.T) {
	s := withThreeSends(t)
	s.BeginHistory()
	earliest := s.Moment()
	seconds(s, 1)
	s.Press(FirstTerminal, "consumer stop c1")
	seconds(s, 5)
	for steps := 0; s.Moment() != earliest; steps++ {
		before := s.Moment()
		if s.SeekNow(s.StepBack()); !s.Moment().Before(before) || s.Moment().Before(earliest) {
			t.Fatalf("step %d went from %+v to %+v", steps, before, s.Moment())
		}
	}
}

func TestRecoveringLeavesOutTheInputThatPanicked(t *testing.T) {
	s := withThreeSends(t)
	good, digest := s.Moment(), s.Digest()
	func() {
		defer func() { _ = recover() }()
		s.OnChange(func() { panic("halfway through a command") })
		s.Press(FirstTerminal, "consumer crash c1")
	}()
	s.OnChange(nil)
	s.Recover(good).Continue(unlimited)
	if branches := s.WholeHistory().Branches; s.Digest() != digest || s.Rewound() || branches[0].Describe(good.Inputs) != "consumer crash c1" {
		t.Errorf("recovered to %+v", s.Moment())
	}
}

func TestATripGivesUpAtTheLimitOnWork(t *testing.T) {
	s := withOrders(t)
	s.Press(FirstTerminal, "producer send shop --rate 100")
	endless := s.Journal()
	endless.Tail, endless.Seen = 1000*time.Hour, 0
	trip := Open(History{Journal: endless})
	trip.events = 20_000
	if !trip.Continue(unlimited) || !strings.Contains(fmt.Sprint(trip.Problem()), "limit on work") || !trip.Sandbox.Rewound() {
		t.Errorf("the trip ended with %v", trip.Problem())
	}
}
