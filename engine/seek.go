package engine

import (
	"math"
	"slices"
	"strings"
	"time"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// MaxReplayEvents is how many events one trip may simulate, so that a save cannot keep a machine busy for ever.
const MaxReplayEvents = 200_000_000

// Trip is a sandbox on its way to a moment. Wherever it is given up, the sandbox stands at a moment of its history.
type Trip struct {
	Sandbox  *Sandbox
	from, to Moment
	// events is how many may still be simulated.
	events int
}

// Open starts a session that has a history, on a trip to where that was left.
func Open(history History) *Trip {
	s, whole := New(history.Seed), history.Journal
	whole.Entries = slices.Clone(whole.Entries) // Replaying notes its own digests in them.
	s.shell.Borrowed = slices.Clone(whole.Borrowed)
	s.timeline = timeline{whole: &whole, end: whole.End(), branches: history.Branches}
	if history.Rewound {
		return s.Seek(history.At)
	}
	return s.Seek(s.timeline.end)
}

// Seek starts a trip to a moment of the sandbox's history, or to the nearest that it can reach.
func (s *Sandbox) Seek(to Moment) *Trip { return s.seek(to, s.Moment()) }

// SeekNow makes a whole trip at once.
func (s *Sandbox) SeekNow(to Moment) { s.Seek(to).Continue(math.MaxInt) }

// Switch starts a trip to the end of one of the history's branches, and keeps the present journal as a branch.
func (s *Sandbox) Switch(branch int) *Trip {
	t := &s.timeline
	next := t.branches[branch]
	next.Entries, next.Borrowed = slices.Clone(next.Entries), s.shell.Borrowed
	t.branches = slices.Concat(t.branches[:branch], t.branches[branch+1:])
	parting := s.follow(next)
	return s.seek(t.end, parting)
}

// Recover starts a trip back to a moment, without reading the world, which a panic has left broken. What came after
// becomes a branch, so that playing on does not run into it.
func (s *Sandbox) Recover(to Moment) *Trip {
	whole := s.WholeHistory().Journal
	if to.Before(s.timeline.earliest) || !whole.Has(to) {
		to = s.timeline.earliest
	}
	s.follow(whole.Until(to))
	s.restore(s.timeline.checkpoints.latest(to))
	return s.Seek(to)
}

// seek may go on from where the sandbox stands only if that is not past sound.
func (s *Sandbox) seek(to, sound Moment) *Trip {
	t := &s.timeline
	if t.whole == nil {
		whole := s.Journal()
		t.whole, t.end = &whole, s.Moment()
	}
	if !t.whole.Has(to) {
		to = t.whole.At(to.Elapsed)
	}
	if to.Before(t.earliest) {
		to = t.earliest
	}
	// Whoever watches the world must not miss anything, so for them a trip never jumps ahead.
	now, watched, latest := s.Moment(), s.shell.AfterCommand != nil, to
	if watched && sound.Before(latest) {
		latest = Moment{min(latest.Inputs, sound.Inputs), min(latest.Elapsed, sound.Elapsed)}
	}
	if start := t.checkpoints.latest(latest); to.Before(now) || sound.Before(now) || start != nil && now.Before(start.at) {
		s.restore(start)
	}
	s.driver.stepEnds = 0
	s.noticePresent()
	return &Trip{Sandbox: s, from: s.Moment(), to: to, events: MaxReplayEvents}
}

// restore puts the session back to a checkpoint, or with none to its start.
func (s *Sandbox) restore(start *checkpoint) {
	borrowed, noSkipping := s.shell.Borrowed, s.world().NoSkipping
	if start == nil {
		s.shell.State, s.journal = New(s.Seed()).shell.State, journal.Log{}
	} else {
		given := sim.AppendOnly[journal.Entry](s.timeline.whole.Entries).Truncate(start.at.Inputs)
		s.shell.State, s.journal = sim.Clone(start.state), journal.Log{Entries: given, Last: start.lastInput}
	}
	s.timeline.checkpoints.resume(start)
	s.shell.Borrowed, s.world().NoSkipping = borrowed, noSkipping
	s.cache, s.driver.lastChange = query.Cache{}, s.shell.Elapsed()
	s.revision++
	if hook := s.shell.AfterCommand; hook != nil {
		hook()
	}
}

// Continue goes on within a budget of events, and reports whether the trip is over.
func (t *Trip) Continue(budget int) (done bool) {
	for s := t.Sandbox; s.Rewound() && s.Moment().Before(t.to) && t.events > 0; {
		if budget <= 0 {
			return false
		}
		allowed := min(budget, t.events)
		left, before := allowed, s.timeline.checkpoints.work()
		if !s.runOnce(internal(t.to.Elapsed), &left) && left > 0 {
			s.diverged(s.Moment()) // The clock has met its end, which it had not when this was recorded.
			break
		}
		// An event that moves many records takes longer than most, and the meter has counted those.
		t.events -= allowed - left
		budget -= max(allowed-left, int(s.timeline.checkpoints.work()-before))
	}
	return true
}

// Goal is where the trip leads.
func (t *Trip) Goal() Moment { return t.to }

// Percent is how far the trip has come. Inputs and time count alike, since either can hold all the work.
func (t *Trip) Percent() int {
	now := t.Sandbox.Moment()
	inputs := 100 * (now.Inputs - t.from.Inputs + 1) / (t.to.Inputs - t.from.Inputs + 1)
	elapsed := (now.Elapsed - t.from.Elapsed) / max((t.to.Elapsed-t.from.Elapsed)/100, 1)
	return min((inputs+int(elapsed))/2, 100)
}

// Problem says that a trip ended early, or where the session first played differently than when it was recorded.
func (t *Trip) Problem() error {
	s := t.Sandbox
	switch at, whole := s.timeline.divergence, s.WholeHistory().Journal; {
	case t.events <= 0:
		return text.M("save.too-much-work", text.D("at", s.Elapsed()/time.Microsecond))
	case at == nil:
		return nil
	case at.Inputs >= len(whole.Entries):
		return text.M("save.diverges.end")
	default:
		line := strings.TrimSpace(whole.Describe(at.Inputs))
		return text.M("save.diverges", text.D("at", at.Elapsed/time.Microsecond), text.N("input", at.Inputs+1), text.S("line", line))
	}
}
