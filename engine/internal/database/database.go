// Package database is each group's own store, outside Kafka: what its consumers have added up and remembered. It
// survives their crashes, and no Kafka transaction covers it.
package database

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

// Database is one group's store.
type Database struct {
	// Dropped counts the records that were recognised as repeats.
	Dropped int64
	total   Decimal
	seen    map[string]struct{}
}

// Total is the sum so far. A nil database has added nothing.
func (d *Database) Total() string {
	if d == nil {
		return "0"
	}
	return d.total.String()
}

// Add adds to the total.
func (d *Database) Add(amount *Decimal) { d.total.add(amount) }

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
