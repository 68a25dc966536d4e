// Package engine is the one door to the simulation. Lines go in through terminals, buttons and scripts; the clock
// moves when it is told to; views and questions only read. It touches no browser, wall clock or disk, so the same
// seed and journal give the same session anywhere. A Sandbox is for one goroutine at a time.
package engine

import (
	"io/fs"
	"sync"
	"time"

	"kafkasandbox/engine/internal/compare"
	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/report"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/tool"
	"kafkasandbox/engine/internal/verb"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// DefaultSeed is the seed wherever none is given.
const DefaultSeed = 1

// MaxFileBytes is how much the sandbox's files may hold together.
const MaxFileBytes = shell.MaxFileBytes

var table = sync.OnceValue(func() *shell.Table {
	return shell.NewTable(verb.Commands(), compare.Commands(), report.Commands(), query.Commands(), tool.Commands())
})

// Sandbox is one session: a cluster, its clients, terminals and files.
type Sandbox struct {
	shell    shell.Shell
	journal  journal.Log
	driver   driver
	cache    query.Cache
	revision uint64
	timeline timeline
}

// New starts a session with the default cluster and one terminal.
func New(seed uint64) *Sandbox {
	first, err := world.New(seed, world.Options{Brokers: world.DefaultBrokers, Start: world.DefaultStart})
	if err != nil {
		panic(err) // The defaults are valid.
	}
	return &Sandbox{
		shell:  shell.Shell{State: shell.NewState(first), Table: table()},
		driver: driver{eventLimit: MaxScriptEvents},
	}
}

// world is the present world. `cluster` replaces it, so it must not be kept.
func (s *Sandbox) world() *world.World { return s.shell.World }

// Seed is the seed of all the session's randomness.
func (s *Sandbox) Seed() uint64 { return s.world().Env.Seed }

// Now is the simulated time.
func (s *Sandbox) Now() time.Time { return s.world().Now().UTC() }

// Elapsed is the simulated time since New. Unlike Now, `cluster` does not set it back.
func (s *Sandbox) Elapsed() time.Duration { return public(s.shell.Elapsed()) }

// Revision changes whenever anything visible does, the clock included.
func (s *Sandbox) Revision() uint64 { return s.revision }

// Copy returns a sandbox that runs on exactly as this one would, apart from it. It takes no hooks, and of the
// history only what led to this moment.
func (s *Sandbox) Copy() *Sandbox {
	return &Sandbox{
		shell:   shell.Shell{State: sim.Clone(s.shell.State), Table: s.shell.Table, Folder: s.shell.Folder},
		journal: *sim.Clone(&s.journal), driver: s.driver, revision: s.revision,
	}
}

// Digest hashes the whole session but its journal, so that two can be compared. It reads every record.
func (s *Sandbox) Digest() uint64 { return sim.Digest(s.shell.State) }

// SetIdleSkipping turns off, or on again, the skipping of idle time. It changes nothing but speed.
func (s *Sandbox) SetIdleSkipping(on bool) { s.world().NoSkipping = !on }

// OnChange sets a function that is called after every instant in which the world changed, and after every command.
// It may only read the sandbox.
func (s *Sandbox) OnChange(hook func()) { s.shell.AfterCommand = hook }

// LastLimit is the latest of the limits that the running clock has passed, and how many there have been.
func (s *Sandbox) LastLimit() (cause text.Message, count int) {
	return s.shell.LastLimit, s.shell.Limits
}

// FileInfo is a file's name and size.
type FileInfo = shell.FileInfo

// AddFile stores a file in the sandbox's memory, replacing any of that name.
func (s *Sandbox) AddFile(name string, content []byte) error {
	_, err := s.apply(journal.Entry{Kind: journal.File, Name: name, Text: string(content)})
	return err
}

// Files lists the files in memory, by name.
func (s *Sandbox) Files() []FileInfo { return s.shell.Files() }

// File returns the content of a file in memory.
func (s *Sandbox) File(name string) (string, error) {
	inMemory := shell.Shell{State: s.shell.State}
	return inMemory.ReadFile(name)
}

// SetFolder lets commands read, but never write, the files of a folder. Those in memory come first.
func (s *Sandbox) SetFolder(folder fs.FS) { s.shell.Folder = folder }

func (s *Sandbox) apply(entry journal.Entry) (journal.Result, error) {
	if s.Rewound() {
		s.branchOff()
	}
	s.revision++
	s.driver.lastChange, s.driver.rushedEvents = s.shell.Elapsed(), 0
	result, err := s.journal.Apply(&s.shell, entry, s.timeline.onInput)
	s.worked(inputCost(&entry))
	return result, err
}

func public(d sim.Duration) time.Duration { return time.Duration(d) * time.Microsecond }

func internal(d time.Duration) sim.Duration { return sim.Duration(d.Microseconds()) }
