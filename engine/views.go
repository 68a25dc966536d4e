package engine

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/viewer"
	"kafkasandbox/engine/view"
)

// Stage is everything on the stage but the partitions.
func (s *Sandbox) Stage() view.Stage { return viewer.Stage(s.world()) }

// Partitions gives the figures of up to count partitions of a topic.
func (s *Sandbox) Partitions(topic string, first, count int) []view.Partition {
	return viewer.Partitions(s.world(), topic, first, count)
}

// Lane is a window of count offsets on one copy of a partition.
func (s *Sandbox) Lane(at view.Place, count int) view.Lane { return viewer.Lane(s.world(), at, count) }

// Record is everything about the entry at one offset.
func (s *Sandbox) Record(at view.Place) (view.Record, bool) { return viewer.Record(s.world(), at) }

// Keys says where a topic's keys are stored. It reads every record.
func (s *Sandbox) Keys(topic string) view.Keys { return viewer.Keys(s.world(), topic) }

// KeyPartition is where a producer would put a key.
func (s *Sandbox) KeyPartition(producer, key string) view.Placement {
	return viewer.KeyPartition(s.world(), producer, key)
}

// Troubles lists the offsets behind a count of lost, duplicated or missed records.
func (s *Sandbox) Troubles(kind view.Trouble, owner string) []view.Stretch {
	return viewer.Troubles(s.world(), kind, owner)
}

// Facts gives the notices and warnings after the first seen, as far as they are kept, and how many there have been.
func (s *Sandbox) Facts(seen int64) (told []fact.Fact, total int64) {
	ring := &s.world().Env.Facts.Told
	return ring.Since(seen), ring.Total
}

// LastRoutine is the latest routine fact.
func (s *Sandbox) LastRoutine() (fact.Fact, bool) {
	ring := &s.world().Env.Facts.Routine
	if ring.Total == 0 {
		return fact.Fact{}, false
	}
	return ring.Since(ring.Total - 1)[0], true
}

// Flights gives the batches that set off after the first seen, as far as they are kept, and how many there have been.
func (s *Sandbox) Flights(seen int64) (flights []fact.Flight, total int64) {
	ring := &s.world().Env.Facts.Flights
	return ring.Since(seen), ring.Total
}

// Settings lists what the sandbox models in a scope. The client is "" or a name that --client takes.
func (s *Sandbox) Settings(scope view.Scope, client string) []view.Setting {
	return viewer.Settings(scope, client)
}

// Preview is the top of a data file in the sandbox's memory.
func (s *Sandbox) Preview(file, encoding string) (view.Preview, error) {
	content, err := s.File(file)
	if err != nil {
		return view.Preview{}, err
	}
	return viewer.Preview(file, content, encoding)
}
