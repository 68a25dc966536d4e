package engine

import (
	"time"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// Each method here takes a budget: about how many events it may simulate before it returns. Where the clock stops
// never changes what happens, because commands are stepped only at their own deadlines and at changes of the world.

const (
	// longestStep is how far StepToFact looks. Kafka's default timeouts and periodic checks all come sooner.
	longestStep = 10 * sim.Minute
	// longestSilence is how long a line with no deadline is given when nothing at all happens.
	longestSilence = sim.Day
)

// driver is what moving the clock remembers between calls. None of it affects the world.
type driver struct {
	// lastChange and stepEnds are elapsed times.
	lastChange, stepEnds sim.Duration
	// scriptEvents counts the events of the script that is running.
	scriptEvents, eventLimit int
	// rushedEvents counts those that typed lines and buttons have taken at full speed since the last input.
	rushedEvents int
	events       int
}

// Advance moves the clock by up to d, and returns how far it came within the budget.
func (s *Sandbox) Advance(d time.Duration, budget int) time.Duration {
	return s.runFor(d, budget, shell.Resting)
}

// Tick is one frame of a page whose clock should move by d. It jumps through sleep, and while the page is paused
// it moves only as long as a typed line or a button needs the clock. In the past nobody is waiting for those.
func (s *Sandbox) Tick(d time.Duration, paused bool, budget int) time.Duration {
	switch {
	case s.Rewound() && paused:
		return 0
	case !s.Rewound() && s.shell.Pace() == shell.Jumping:
		before := s.Elapsed()
		for s.Jumping() && s.rush(sim.Forever, &budget) {
		}
		return s.Elapsed() - before
	case paused:
		return s.runFor(d, budget, shell.Following)
	default:
		return s.Advance(d, budget)
	}
}

// Events is how much of its budgets the sandbox has spent in all.
func (s *Sandbox) Events() int { return s.driver.events }

// Jumping reports whether a line, such as sleep, wants the clock to run as fast as it can.
func (s *Sandbox) Jumping() bool { return s.shell.Pace() == shell.Jumping }

// NeedsClock reports whether a typed line or a button is waiting for time to pass.
func (s *Sandbox) NeedsClock() bool { return s.shell.Pace() != shell.Resting }

// Hurry runs the lines that need the clock to their end. It gives up on one that nothing will ever end.
func (s *Sandbox) Hurry(budget int) (done bool) {
	for s.NeedsClock() && !s.silent() {
		if !s.rush(s.silenceEnds(), &budget) {
			return budget > 0
		}
	}
	return true
}

// rush is runOnce for typed lines and buttons at full speed, which may take as much work as a script.
func (s *Sandbox) rush(until sim.Duration, budget *int) bool {
	if s.driver.rushedEvents >= s.driver.eventLimit && !s.Rewound() {
		_, _ = s.apply(journal.Entry{Kind: journal.Cancel, Name: journal.TooMuchWork}) // Cancelling cannot be refused.
		return true
	}
	before := *budget
	ran := s.runOnce(until, budget)
	s.driver.rushedEvents += before - *budget
	return ran
}

// StepToFact runs until the next fact is reported, or for ten minutes if there is none.
func (s *Sandbox) StepToFact(budget int) (done bool) {
	if s.driver.stepEnds <= s.shell.Elapsed() {
		s.driver.stepEnds = s.shell.Elapsed() + longestStep
	}
	for facts := s.world().Env.Facts.Count(); facts == s.world().Env.Facts.Count() && s.shell.Elapsed() < s.driver.stepEnds; {
		if !s.runOnce(s.driver.stepEnds, &budget) {
			if budget <= 0 {
				return false
			}
			break
		}
	}
	s.driver.stepEnds = 0
	return true
}

func (s *Sandbox) runFor(d time.Duration, budget int, leastPace shell.Pace) time.Duration {
	before := s.shell.Elapsed()
	for until := before + internal(d); s.shell.Elapsed() < until && (leastPace == shell.Resting || s.shell.Pace() >= leastPace); {
		if !s.runOnce(until, &budget) {
			break
		}
	}
	return public(s.shell.Elapsed() - before)
}

// runOnce runs to the next change, the next deadline of a command, or an elapsed time. In the past, it also stops for
// the inputs that came next, and gives them again. It returns false if it could not: the budget is spent, or the clock
// is at its end.
func (s *Sandbox) runOnce(until sim.Duration, budget *int) bool {
	before := *budget
	ran := true
	if due, isInput := s.nextDue(); isInput && due <= s.shell.Elapsed() {
		*budget -= s.replayInput()
	} else {
		ran = s.simulate(min(until, due), budget)
	}
	s.noticePresent()
	s.driver.events += before - *budget
	s.worked(before - *budget)
	return ran
}

func (s *Sandbox) simulate(until sim.Duration, budget *int) bool {
	w, wake := s.world(), s.shell.NextWake()
	stop, err := w.Run(min(w.Now().Add(until-s.shell.Elapsed()), wake), budget)
	s.revision++
	switch {
	case err != nil:
		// Only the end of the clock is met here, and a page that plays on meets it at every frame.
		if cause := text.Of(err); cause.ID != s.shell.LastLimit.ID || s.NeedsClock() {
			s.shell.FailAtLimit(cause)
		}
		return false
	case stop == world.Changed || w.Now() >= wake:
		s.driver.lastChange = s.shell.Elapsed()
		if hook := s.shell.AfterCommand; hook != nil && stop == world.Changed {
			hook()
		}
		s.shell.Settle()
		s.shell.CheckLimits()
	}
	if work := s.shell.TakeWork(); work > 0 {
		*budget -= work
		return *budget > 0
	}
	return stop != world.OutOfBudget
}

// silenceEnds is the elapsed time at which waiting stops making sense.
func (s *Sandbox) silenceEnds() sim.Duration {
	if s.shell.NextWake() != sim.Never {
		return sim.Forever
	}
	return s.driver.lastChange + longestSilence
}

func (s *Sandbox) silent() bool { return s.shell.Elapsed() >= s.silenceEnds() }

// EndlessStreams names the producers with a stream that never ends and is not paused.
func (s *Sandbox) EndlessStreams() []string {
	var names []string
	for _, client := range s.world().Clients {
		if process := client.Producer(); client.Name != "" && process != nil && process.Streaming() {
			names = append(names, client.Name)
		}
	}
	return names
}
