// Package database is each group's own store, outside Kafka: what its consumers have added up and remembered. It
// survives their crashes, and no Kafka transaction covers it.
package database

import (
	"cmp"

	"kafkasandbox/engine/internal/handler"
	"kafkasandbox/engine/internal/sim"
)

// Set holds the databases by group.
type Set map[string]*Database

// Of returns a group's database, creating it on first use.
func (s *Set) Of(group string) *Database {
	if *s == nil {
		*s = Set{}
	}
	if (*s)[group] == nil {
		(*s)[group] = &Database{}
	}
	return (*s)[group]
}

// StateBytes is about how much memory all the handlers' states take.
func (s Set) StateBytes() (bytes int) {
	for _, group := range sim.Keys(s) {
		bytes += s[group].State.Bytes
	}
	return bytes
}

// Database is one group's store.
type Database struct {
	// Dropped counts the records that were recognised as repeats.
	Dropped int64
	// State is the dictionary of its handlers.
	State  handler.State
	total  Decimal
	summed bool
	seen   map[string]struct{}
}

// Total is the sum of --sum so far, or without one what the handlers keep under "total". A nil database has added nothing.
func (d *Database) Total() string {
	if d == nil {
		return "0"
	}
	if !d.summed && d.State.Used() {
		return cmp.Or(d.State.Value("total"), "0")
	}
	return d.total.String()
}

// Add adds to the total.
func (d *Database) Add(amount *Decimal) {
	d.total.add(amount)
	d.summed = true
}

// FirstSight remembers an id and reports whether it is new.
func (d *Database) FirstSight(id string) bool {
	if _, seen := d.seen[id]; seen {
		d.Dropped++
		return false
	}
	if d.seen == nil {
		d.seen = map[string]struct{}{}
	}
	d.seen[id] = struct{}{}
	return true
}
