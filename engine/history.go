package engine

import (
	"slices"
	"time"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/sim"
)

// The limits of a history. Past either, its oldest branches are dropped.
const (
	MaxBranches = 100
	// MaxInputs counts the inputs of the journal and of every branch, each from its start.
	MaxInputs = 1_000_000
)

// History is all that a session has been through.
type History struct {
	// Journal goes on past this moment if the session is Rewound, to At.
	Journal
	Rewound bool
	At      Moment
	// Branches are the journals that were left by acting in the past, oldest first.
	Branches []Journal
}

// timeline is what a sandbox knows beyond the inputs that led to this moment. None of it affects the world.
type timeline struct {
	// whole is the journal up to the present, which is at end. It is nil unless the sandbox stands in its past.
	whole    *Journal
	end      Moment
	branches []Journal
	// earliest is as far back as the sandbox goes.
	earliest Moment
	// divergence is the first moment at which a replay showed something else than was recorded.
	divergence  *Moment
	checkpoints *checkpoints
	onInput     func()
}

// WholeHistory returns all that the session has been through. It is cheap, and reads nothing that a crash can break.
func (s *Sandbox) WholeHistory() History {
	if t := &s.timeline; t.whole != nil {
		return History{Journal: *t.whole, Rewound: true, At: s.Moment(), Branches: t.branches}
	}
	return History{Journal: s.inputs(), Branches: s.timeline.branches}
}

// OnInput sets a function that is called when a new input is in the journal, but has not yet been acted on.
func (s *Sandbox) OnInput(hook func()) { s.timeline.onInput = hook }

// Rewound reports that the sandbox stands in its past. The clock then gives the later inputs again as it reaches
// them, and a new input starts a branch.
func (s *Sandbox) Rewound() bool { return s.timeline.whole != nil }

// Span is the earliest moment that the sandbox can go back to, and the present.
func (s *Sandbox) Span() (earliest, present Moment) {
	if s.Rewound() {
		return s.timeline.earliest, s.timeline.end
	}
	return s.timeline.earliest, s.Moment()
}

// BeginHistory makes this moment both the earliest and the present, as the start of a lesson's step is.
func (s *Sandbox) BeginHistory() {
	s.timeline = timeline{earliest: s.Moment(), onInput: s.timeline.onInput}
	s.KeepCheckpoints()
}

// BeforeFact is the last moment before a fact of the present cluster.
func (s *Sandbox) BeforeFact(told *fact.Fact) Moment {
	at, kept := s.timeOf(told), s.inputs()
	for m := kept.At(at); m.Inputs > 0 && kept.After(m.Inputs).Elapsed == at; {
		if m.Inputs--; kept.Entries[m.Inputs].Facts < told.Number {
			return m
		}
	}
	return kept.At(at - time.Microsecond)
}

// StepBack is the latest earlier time at which there was a fact or an input, and at most a step ago.
func (s *Sandbox) StepBack() Moment {
	now, kept, facts := s.Elapsed(), s.inputs(), &s.world().Env.Facts
	latest := max(now-public(longestStep), kept.After(kept.At(now-time.Microsecond).Inputs).Elapsed)
	for _, told := range slices.Concat(facts.Told.Since(0), facts.Routine.Since(0)) {
		if at := s.timeOf(&told); at < now {
			latest = max(latest, at)
		}
	}
	return kept.At(latest)
}

func (s *Sandbox) timeOf(told *fact.Fact) time.Duration {
	return s.Elapsed() - public(s.world().Now().Sub(sim.Time(told.At)))
}

// nextDue is the elapsed time of the next recorded input, or else of the present.
func (s *Sandbox) nextDue() (due sim.Duration, isInput bool) {
	switch t, given := &s.timeline, len(s.journal.Entries); {
	case t.whole == nil:
		return sim.Forever, false
	case given < t.end.Inputs:
		return s.journal.Last + t.whole.Entries[given].After, true
	default:
		return internal(t.end.Elapsed), false
	}
}

// replayInput gives the next recorded input again, and returns its cost in events.
func (s *Sandbox) replayInput() int {
	before, whole := s.Moment(), s.timeline.whole.Entries
	s.revision++
	s.driver.lastChange = s.shell.Elapsed()
	if !s.journal.Replay(&s.shell, whole) {
		s.diverged(before)
	}
	return inputCost(&whole[before.Inputs]) + s.shell.TakeWork()
}

// noticePresent ends a stay in the past once the clock has caught up.
func (s *Sandbox) noticePresent() {
	t := &s.timeline
	if t.whole == nil || s.Moment().Before(t.end) {
		return
	}
	if t.whole.Seen != journal.Unknown && t.whole.Seen != journal.Seen(s.shell.State) {
		s.diverged(t.end)
	}
	t.whole = nil
}

func (s *Sandbox) diverged(at Moment) {
	if s.timeline.divergence == nil {
		s.timeline.divergence = &at
	}
}

// branchOff makes this moment the present. A skip that was under way ends, or the clock would leap from under the
// learner who has just acted.
func (s *Sandbox) branchOff() {
	s.follow(s.inputs())
	s.timeline.whole = nil
	for _, run := range s.shell.Skipping() {
		s.Cancel(run)
	}
}

// follow takes another journal as the way to the present. The one before becomes a branch, if it has inputs of its
// own. It returns the last moment that the two have in common.
func (s *Sandbox) follow(next Journal) (parting Moment) {
	t, left := &s.timeline, s.WholeHistory().Journal
	shared := next.Shared(left)
	if shared < len(left.Entries) {
		t.branches = append(slices.Clip(t.branches), left)
	}
	inputs := len(next.Entries)
	for i, branch := range slices.Backward(t.branches) {
		if inputs += len(branch.Entries); inputs > MaxInputs || len(t.branches)-i > MaxBranches {
			t.branches = slices.Clone(t.branches[i+1:])
			break
		}
	}
	parting = Moment{shared, min(next.Before(shared).Elapsed, left.Before(shared).Elapsed)}
	t.checkpoints.dropAfter(parting)
	t.whole, t.end = &next, next.End()
	return parting
}
