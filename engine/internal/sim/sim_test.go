package sim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQueueAgreesWithASortedList(t *testing.T) {
	type item struct {
		at      Time
		rank    uint64
		arrival int
		ticket  Ticket
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var queue Queue[int]
		var model []item
		for arrival := range 500 {
			switch pick := random.IntN(len(model) + 1); {
			case pick == len(model) || random.IntN(2) == 0:
				next := item{at: Time(random.IntN(20)), rank: random.Uint64N(3), arrival: arrival}
				next.ticket = queue.Push(next.at, next.rank, arrival)
				model = append(model, next)
			case random.IntN(2) == 0:
				model[pick].at = Time(random.IntN(20))
				queue.Move(model[pick].ticket, model[pick].at)
			default:
				queue.Remove(model[pick].ticket)
				model = slices.Delete(model, pick, pick+1)
			}
		}
		slices.SortFunc(model, func(a, b item) int {
			return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rank, b.rank), cmp.Compare(a.arrival, b.arrival))
		})
		for _, want := range model {
			if got := *queue.Event(queue.First()); got != want.arrival || queue.Next() != want.at {
				t.Fatalf("seed %d: got event %d at %d, want %+v", seed, got, queue.Next(), want)
			}
			queue.Remove(queue.First())
		}
		if queue.Next() != Never {
			t.Fatalf("seed %d: the queue is not empty", seed)
		}
	}
}

func TestTimeSaturatesAndFindsItsGrid(t *testing.T) {
	if Millis(math.MaxInt64) != Forever || Time(5).Add(Forever) != Never {
		t.Error("Long.MAX_VALUE must mean never, not wrap round")
	}
	for now, want := range map[Time]Time{0: 10, 10: 13, 12: 13, 13: 16} {
		if got := now.NextOnGrid(10, 3); got != want {
			t.Errorf("after %d: got %d, want %d", now, got, want)
		}
	}
}

type frozenLeaf struct {
	Frozen
	numbers []int
}

type counter struct{ n int }

func (c *counter) bump() { c.n++ }

type tree struct {
	byName  map[string]*counter
	nested  [][]int
	actor   interface{ bump() }
	leaf    *frozenLeaf
	history AppendOnly[int]
	cache   int `sim:"transient"`
}

func sampleTree() *tree {
	return &tree{
		byName: map[string]*counter{"a": {1}, "b": {2}}, nested: [][]int{{1}, {2}}, actor: &counter{},
		leaf: &frozenLeaf{numbers: []int{7}}, history: append(make(AppendOnly[int], 0, 8), 1, 2),
	}
}

func TestACloneAndItsOriginalDoNotTouchEachOther(t *testing.T) {
	changes := map[string]func(*tree, int){
		"map":       func(x *tree, n int) { x.byName["a"].n += n },
		"slice":     func(x *tree, n int) { x.nested[1][0] += n },
		"interface": func(x *tree, _ int) { x.actor.bump() },
		"append":    func(x *tree, n int) { x.history = append(x.history, n) },
		"truncate":  func(x *tree, n int) { x.history = append(x.history.Truncate(1), n) },
	}
	for name, change := range changes {
		original := sampleTree()
		clone, before := Clone(original), Digest(original)
		if clone.leaf != original.leaf {
			t.Fatal("a frozen value was copied")
		}
		change(clone, 5)
		if Digest(original) != before || Digest(clone) == before {
			t.Errorf("%s: the change must show in the clone and only there", name)
		}
		changed := Digest(clone)
		if change(original, 6); Digest(clone) != changed {
			t.Errorf("%s: a change to the original reached the clone", name)
		}
	}
}

func TestDigestLeavesOutTransientFields(t *testing.T) {
	other := sampleTree()
	other.cache = 9
	if Digest(other) != Digest(sampleTree()) {
		t.Error("a transient field changed the digest")
	}
}

func TestAClosureIsNotPlainData(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a closure was copied")
		}
	}()
	Clone(&struct{ f func() }{})
}
