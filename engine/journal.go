package engine

import (
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

// Model numbers the simulation's behaviour. It goes up with a release in which the same journal can play differently.
const Model = 1

// Journal is all that it takes to have a session again. Its slices are shared, and must not be changed.
type Journal struct {
	Seed    uint64
	Entries []journal.Entry
	// Borrowed are the files that were read from the folder.
	Borrowed []shell.Borrowed
	// Tail is the simulated time since the last entry, and Seen the digest of what showed by then.
	Tail time.Duration
	Seen uint32
}

// Moment is a place in a journal. Several inputs can share a time, so it says how many have been given.
type Moment struct {
	Inputs  int
	Elapsed time.Duration
}

// Before compares two moments of one journal.
func (m Moment) Before(other Moment) bool {
	return m.Inputs < other.Inputs || m.Elapsed < other.Elapsed
}

// Moment is where the sandbox stands.
func (s *Sandbox) Moment() Moment { return Moment{len(s.journal.Entries), s.Elapsed()} }

// Journal returns the inputs that led to this moment.
func (s *Sandbox) Journal() Journal {
	kept := s.inputs()
	kept.Seen = journal.Seen(s.shell.State)
	return kept
}

// inputs is Journal without a look at the world, which a crash may have left broken.
func (s *Sandbox) inputs() Journal {
	return Journal{
		Seed: s.Seed(), Entries: slices.Clip(s.journal.Entries), Borrowed: slices.Clip(s.shell.Borrowed),
		Tail: public(s.shell.Elapsed() - s.journal.Last),
	}
}

// End is the journal's last moment.
func (j Journal) End() Moment {
	return Moment{len(j.Entries), j.After(len(j.Entries)).Elapsed + j.Tail}
}

// After is the moment at which a number of inputs had just been given.
func (j Journal) After(inputs int) Moment {
	moment := Moment{Inputs: inputs}
	for i := range inputs {
		moment.Elapsed += public(j.Entries[i].After)
	}
	return moment
}

// Times gives the elapsed time of each input.
func (j Journal) Times() iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		var elapsed time.Duration
		for i := range j.Entries {
			if elapsed += public(j.Entries[i].After); !yield(elapsed) {
				return
			}
		}
	}
}

// TextBytes is how much text the inputs hold, files included.
func (j Journal) TextBytes() (bytes int) {
	for i := range j.Entries {
		bytes += len(j.Entries[i].Text)
	}
	return bytes
}

// Before is the last moment at which no more than a number of inputs had been given.
func (j Journal) Before(inputs int) Moment {
	if inputs >= len(j.Entries) {
		return j.End()
	}
	return Moment{inputs, j.After(inputs + 1).Elapsed}
}

// At is the moment of an elapsed time, after any inputs at that time.
func (j Journal) At(elapsed time.Duration) Moment {
	moment, passed := Moment{Elapsed: public(internal(max(elapsed, 0)))}, time.Duration(0)
	for ; moment.Inputs < len(j.Entries); moment.Inputs++ {
		if passed += public(j.Entries[moment.Inputs].After); passed > moment.Elapsed {
			return moment
		}
	}
	moment.Elapsed = min(moment.Elapsed, passed+j.Tail)
	return moment
}

// Has reports whether the journal passes through a moment.
func (j Journal) Has(m Moment) bool {
	return m.Inputs >= 0 && m.Inputs <= len(j.Entries) && !m.Before(j.After(m.Inputs)) && !j.Before(m.Inputs).Before(m)
}

// Until is the journal up to one of its moments.
func (j Journal) Until(m Moment) Journal {
	j.Entries, j.Tail, j.Seen = slices.Clip(j.Entries[:m.Inputs]), m.Elapsed-j.After(m.Inputs).Elapsed, journal.Unknown
	return j
}

// Shared counts the inputs with which two journals both begin.
func (j Journal) Shared(other Journal) (inputs int) {
	most := min(len(j.Entries), len(other.Entries))
	if most > 0 && &j.Entries[0] == &other.Entries[0] {
		return most
	}
	for inputs < most && j.Entries[inputs].Same(other.Entries[inputs]) {
		inputs++
	}
	return inputs
}

// Describe gives an input as one short line.
func (j Journal) Describe(input int) string {
	const longest = 80
	switch entry := j.Entries[input]; entry.Kind {
	case journal.Typed, journal.Press, journal.Script:
		first, rest, _ := strings.Cut(strings.TrimSpace(entry.Text), "\n")
		if rest != "" {
			first += " …"
		}
		return text.Shortened(first, longest)
	case journal.Interrupt, journal.Cancel:
		return "Ctrl-C"
	case journal.EndInput:
		return "Ctrl-D"
	case journal.File:
		return text.Shortened(entry.Name, longest)
	default:
		return string(entry.Kind) + " terminal"
	}
}

// Replay runs a journal to its end. If the session turns out differently from when the journal was kept, it still
// returns the sandbox, with an error that names the first entry at which that showed.
func Replay(kept Journal) (*Sandbox, error) {
	trip := Open(History{Journal: kept})
	trip.Continue(math.MaxInt)
	return trip.Sandbox, trip.Problem()
}

// Redo applies one entry of a journal now, without waiting for its time.
func (s *Sandbox) Redo(entry journal.Entry) error {
	_, err := s.apply(entry)
	return err
}
