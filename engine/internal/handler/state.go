package handler

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// State is the dictionary that a group's handlers share, kept as a database keeps its own: a snapshot followed by a
// log of changes (codec.go). So a record costs what it changes, however much is stored, and a copy of the world
// costs nothing. The zero value is empty.
type State struct {
	log sim.AppendOnly[byte]
	// Bytes is about how much memory the snapshot's values take, and growth how much the changes since may add.
	Bytes  int
	growth int
	live   sim.Derived[liveState]
}

// liveState is the log played into Starlark's values.
type liveState struct {
	root *starlark.Dict
	encoder
	// churn is how much the calls have allocated. A short piece of a long string keeps all of it in memory, so the
	// values are made afresh from time to time.
	churn int
}

// leastGrowth keeps a small state from being rewritten all the time.
const leastGrowth = 1 << 20

// Used reports whether a handler has stored anything, ever.
func (s *State) Used() bool { return len(s.log) > 0 }

func (s *State) open() *liveState {
	if s.live.Held == nil {
		root, ids := decode(string(s.log))
		s.live.Held = &liveState{root: root, encoder: encoder{ids: ids}}
	}
	return s.live.Held
}

// discard undoes a call that failed: its changes never reached the log.
func (s *State) discard() { s.live.Held = nil }

// commit keeps a call's changes. Once they weigh twice the snapshot it takes a new one, which is when the size is known.
func (s *State) commit(allocated int, others func() int) error {
	live := s.live.Held
	if s.growth+live.weight <= max(min(2*s.Bytes, MaxStateBytes/8), leastGrowth) {
		s.log, s.growth = append(s.log, live.out...), s.growth+live.weight
		live.out, live.weight = live.out[:0], 0
	} else {
		fresh, err := snapshot(live.root, MaxStateBytes-others())
		if errors.Is(err, errNoRoom) {
			return text.M("handler.state-full", text.N("limit", MaxStateBytes>>20))
		} else if err != nil {
			return err
		}
		s.log, s.Bytes, s.growth = fresh.out, fresh.weight, 0
		live.encoder = encoder{ids: fresh.ids}
	}
	if live.churn += allocated; live.churn > 4*MaxBytes+8*s.Bytes {
		s.discard()
	}
	return nil
}

// find follows a key, or keys joined by dots, such as totals.tashkent. A key that is not text is named as it prints.
func (s *State) find(path string) starlark.Value {
	var value starlark.Value = s.open().root
	for {
		if whole := child(value, path); whole != nil {
			return whole
		}
		first, rest, more := strings.Cut(path, ".")
		if value, path = child(value, first), rest; !more || value == nil {
			return nil
		}
	}
}

func child(parent starlark.Value, name string) starlark.Value {
	keys := []starlark.Value{starlark.String(name)}
	if name == "None" {
		keys = append(keys, starlark.None)
	} else if number, err := (&jsonReader{rest: name}).word(); err == nil && !strings.ContainsAny(name, " ,]}") {
		keys = append(keys, number)
	}
	for _, key := range keys {
		switch parent := parent.(type) {
		case *starlark.Dict:
			if value, found, _ := parent.Get(key); found {
				return value
			}
		case *starlark.List, starlark.Tuple:
			if at, err := place(parent, key); err == nil {
				return parent.(starlark.Indexable).Index(at)
			}
		}
	}
	return nil
}

// longestAnswer is how much of a value a query gives.
const longestAnswer = 64 << 10

// Value words what is stored under a path, or gives "". A list or a set is its items with commas between them.
func (s *State) Value(path string) string {
	w := writer{room: longestAnswer}
	switch value := s.find(path).(type) {
	case nil, starlark.NoneType:
	case *starlark.List, *starlark.Set, starlark.Tuple:
		separator := ""
		for item := range starlark.Elements(value.(starlark.Iterable)) {
			w.write(separator)
			if w.value(item, false, 0); w.full {
				break
			}
			separator = ","
		}
	default:
		w.value(value, false, 0)
	}
	return w.shortened()
}

// Count is the number of items in the container under a path, or in the state itself for ".". It is -1 if there is
// no container.
func (s *State) Count(path string) int {
	if path == "." {
		return s.open().root.Len()
	}
	return itemCount(s.find(path))
}

func itemCount(value starlark.Value) int {
	if _, container := value.(starlark.Iterable); !container {
		return -1
	}
	return starlark.Len(value)
}

// Row is one key of the state. Count is -1 unless its value is a container.
type Row struct {
	Key, Value string
	Count      int
}

// Rows gives the first keys, in the order in which they were added.
func (s *State) Rows(limit int) (rows []Row) {
	for key, value := range s.open().root.Entries() {
		if len(rows) == limit {
			break
		}
		rows = append(rows, Row{Key: brief(key, false), Value: brief(value, true), Count: itemCount(value)})
	}
	return rows
}
