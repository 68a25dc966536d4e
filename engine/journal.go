package engine

import (
	"math"
	"slices"
	"time"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/text"
)

// Journal is all that it takes to have a session again.
type Journal struct {
	Seed    uint64
	Entries []journal.Entry
	// Borrowed are the files that were read from the folder.
	Borrowed []shell.Borrowed
	// Tail is the simulated time since the last entry.
	Tail time.Duration
}

// Journal returns the session's inputs so far.
func (s *Sandbox) Journal() Journal {
	return Journal{
		Seed: s.Seed(), Entries: slices.Clone(s.journal.Entries), Borrowed: slices.Clone(s.shell.Borrowed),
		Tail: public(s.shell.Elapsed() - s.journal.Last),
	}
}

// Replay runs a journal to its end. If the session turns out differently from when the journal was kept, it still
// returns the sandbox, with an error that names the first entry at which that showed.
func Replay(kept Journal) (*Sandbox, error) {
	s := New(kept.Seed)
	s.shell.Borrowed = slices.Clone(kept.Borrowed)
	var divergence error
	for i, entry := range kept.Entries {
		s.Advance(public(entry.After), math.MaxInt)
		seen := journal.Seen(s.shell.State)
		if _, err := s.apply(entry); divergence == nil && (err != nil || seen != entry.Seen) {
			divergence = text.M("journal.diverges", text.N("entry", i+1))
		}
	}
	s.Advance(kept.Tail, math.MaxInt)
	return s, divergence
}

// Redo applies one entry of a journal now, without waiting for its time.
func (s *Sandbox) Redo(entry journal.Entry) error {
	_, err := s.apply(entry)
	return err
}
