// Package shell runs command lines: it reads a subset of the POSIX shell, and keeps the terminals, files and jobs.
// All of that is plain data beside the world. What each command does is left to the table that it is given, and
// moving the clock to its caller.
package shell

import (
	"io/fs"
	"slices"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// The shell's limits.
const (
	MaxScriptBytes = 64 << 20
	// MaxOutputBytes bounds what one script prints, and what waits in one pipe.
	MaxOutputBytes = 128 << 20
	MaxFileBytes   = 128 << 20
	MaxFiles       = 200
	MaxTerminals   = 16
	MaxJobs        = 200
)

// State is everything that a session consists of.
type State struct {
	World *world.World
	// origin is where the present world's clock would have stood when the session began.
	origin    sim.Time
	files     []*File
	terminals []*Terminal
	jobs      []*job
	runs      []*Run
	// Borrowed are the files that were read from the folder.
	Borrowed []Borrowed `sim:"transient"`
	// Limits counts the times that the world passed a limit, and LastLimit is the latest.
	Limits       int
	LastLimit    text.Message
	lastTerminal TerminalID
	lastRun      RunID
}

// Shell is a session's state together with what is not data.
type Shell struct {
	*State
	Table *Table
	// Folder, if set, holds files that can be read but never written.
	Folder fs.FS
	// AfterCommand, if set, is called whenever a command may have changed the world.
	AfterCommand func()

	// moved notes that a command started or ended, which may be what another one waits for.
	moved bool
	// work is what TakeWork gives, and outer the shell that this one runs within.
	work  int
	outer *Shell
}

// NewState begins a session with one terminal.
func NewState(w *world.World) *State {
	return &State{World: w, origin: w.Now(), terminals: []*Terminal{{ID: 1}}, lastTerminal: 1}
}

// Elapsed is the simulated time since the session began. Unlike the clock, `cluster` does not set it back.
func (s *State) Elapsed() sim.Duration { return s.World.Now().Sub(s.origin) }

// Settle lets every job go as far as it can without time passing.
func (s *Shell) Settle() {
	for s.moved = true; s.moved; {
		s.moved = false
		for _, job := range s.jobs {
			s.advance(job)
		}
		s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool { return j.over })
		for _, terminal := range s.terminals {
			s.feed(terminal)
		}
	}
}

// NextWake is the earliest time at which a command asked to be stepped, or sim.Never.
func (s *State) NextWake() sim.Time {
	wake := sim.Never
	for _, job := range s.jobs {
		if job.toil.resting {
			wake = min(wake, job.toil.until)
		}
		for _, process := range job.processes {
			if process.running != nil {
				wake = min(wake, process.waiting.Until)
			}
		}
	}
	return wake
}

// Pace is what the lines that someone is waiting for ask of the clock.
type Pace uint8

// The paces, from the least demanding.
const (
	// Resting leaves the clock to the user.
	Resting Pace = iota
	// Following needs the clock to run, even when it is paused.
	Following
	// Jumping wants it to run as fast as it can.
	Jumping
)

// Pace is the most that any typed line or button asks. A script is driven by whoever started it.
func (s *State) Pace() Pace {
	pace := Resting
	for _, job := range s.jobs {
		if job.terminal != 0 && !job.background {
			pace = max(pace, job.pace())
		}
	}
	return pace
}

// Skipping lists the buttons whose lines are jumping through time.
func (s *State) Skipping() (runs []RunID) {
	for _, job := range s.jobs {
		if job.terminal != 0 && job.run != 0 && !job.background && job.pace() == Jumping {
			runs = append(runs, job.run)
		}
	}
	return runs
}

// CheckLimits lets the world look at its limits without time passing. Doing so after every change, rather than when
// the clock next runs, makes the outcome the same wherever the clock stops.
func (s *Shell) CheckLimits() {
	for err := s.limitPassed(); err != nil; err = s.limitPassed() {
		s.FailAtLimit(text.Of(err))
	}
}

func (s *Shell) limitPassed() error {
	_, err := s.World.Run(s.World.Now(), new(int))
	return err
}

// FailAtLimit fails the lines that were running the clock. If there are none, the first terminal is told.
func (s *Shell) FailAtLimit(cause text.Message) {
	s.Limits, s.LastLimit = s.Limits+1, cause
	told := false
	for _, job := range s.jobs {
		if !job.over && !job.background && job.pace() != Resting {
			s.abandon(job, cause)
			told = true
		}
	}
	if !told {
		s.terminals[0].add(Line{Kind: ErrorOutputLine, Message: cause})
	}
	s.Settle()
}

// replaceWorld starts afresh. Whatever else was running belonged to the old world, and ends with it.
func (s *Shell) replaceWorld(fresh *world.World, by *job, self *process) {
	s.origin = fresh.Now().Add(-s.Elapsed())
	fresh.NoSkipping = s.World.NoSkipping
	s.World = fresh
	for _, job := range s.jobs {
		for _, process := range job.processes {
			if process != self {
				process.running = nil
			}
		}
	}
	for _, job := range s.jobs {
		if job != by && !job.over {
			s.abandon(job, text.M("shell.cluster-replaced"))
		}
	}
}
