package sim

import (
	"cmp"
	"iter"
	"slices"
)

// Queue holds future events in time order. Events of one instant are ordered by a rank that their owner derives
// from who they are for, so the order does not depend on history; equal ranks keep the order of arrival.
type Queue[T any] struct {
	heap   []heapEntry
	slots  []slot[T]
	free   []Ticket
	pushed uint64
}

// Ticket names a queued event until it is popped or removed.
type Ticket int32

type heapEntry struct {
	at            Time
	rank, arrival uint64
	ticket        Ticket
}

type slot[T any] struct {
	event    T
	position int32
}

func (a *heapEntry) before(b *heapEntry) bool {
	if a.at != b.at {
		return a.at < b.at
	}
	if a.rank != b.rank {
		return a.rank < b.rank
	}
	return a.arrival < b.arrival
}

// Push queues an event.
func (q *Queue[T]) Push(at Time, rank uint64, event T) Ticket {
	var ticket Ticket
	if last := len(q.free) - 1; last >= 0 {
		ticket, q.free = q.free[last], q.free[:last]
	} else {
		ticket = Ticket(len(q.slots))
		q.slots = append(q.slots, slot[T]{})
	}
	q.slots[ticket].event = event
	q.pushed++
	q.heap = append(q.heap, heapEntry{at: at, rank: rank, arrival: q.pushed, ticket: ticket})
	q.settle(len(q.heap) - 1)
	return ticket
}

// Next is the time of the earliest event, or Never.
func (q *Queue[T]) Next() Time {
	if len(q.heap) == 0 {
		return Never
	}
	return q.heap[0].at
}

// First is the earliest event. The queue must not be empty.
func (q *Queue[T]) First() Ticket { return q.heap[0].ticket }

// Event gives access to a queued event until the next Push.
func (q *Queue[T]) Event(ticket Ticket) *T { return &q.slots[ticket].event }

// At is when a queued event is due.
func (q *Queue[T]) At(ticket Ticket) Time { return q.heap[q.slots[ticket].position].at }

// Move changes when a queued event is due.
func (q *Queue[T]) Move(ticket Ticket, at Time) {
	position := int(q.slots[ticket].position)
	q.heap[position].at = at
	q.settle(position)
}

// Remove takes an event out.
func (q *Queue[T]) Remove(ticket Ticket) {
	position, last := int(q.slots[ticket].position), len(q.heap)-1
	q.heap[position] = q.heap[last]
	q.heap = q.heap[:last]
	if position < last {
		q.settle(position)
	}
	q.slots[ticket] = slot[T]{}
	q.free = append(q.free, ticket)
}

// All yields every event in no particular order. The queue must not change meanwhile.
func (q *Queue[T]) All() iter.Seq2[Ticket, *T] {
	return func(yield func(Ticket, *T) bool) {
		for _, entry := range q.heap {
			if !yield(entry.ticket, &q.slots[entry.ticket].event) {
				return
			}
		}
	}
}

// Select lists the matching events in the order in which they are due.
func (q *Queue[T]) Select(matches func(*T) bool) []Ticket {
	var tickets []Ticket
	for ticket, event := range q.All() {
		if matches(event) {
			tickets = append(tickets, ticket)
		}
	}
	slices.SortFunc(tickets, func(a, b Ticket) int {
		x, y := q.heap[q.slots[a].position], q.heap[q.slots[b].position]
		return cmp.Or(cmp.Compare(x.at, y.at), cmp.Compare(x.rank, y.rank), cmp.Compare(x.arrival, y.arrival))
	})
	return tickets
}

// settle moves the entry at position up or down to its place in the heap.
func (q *Queue[T]) settle(position int) {
	heap, entry := q.heap, q.heap[position]
	for position > 0 {
		parent := (position - 1) / 2
		if !entry.before(&heap[parent]) {
			break
		}
		q.place(position, heap[parent])
		position = parent
	}
	for child := 2*position + 1; child < len(heap); child = 2*position + 1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&entry) {
			break
		}
		q.place(position, heap[child])
		position = child
	}
	q.place(position, entry)
}

func (q *Queue[T]) place(position int, entry heapEntry) {
	q.heap[position] = entry
	q.slots[entry.ticket].position = int32(position)
}

// digestInto covers the events and their order, but not the heap's layout, which depends on history.
func (q *Queue[T]) digestInto(d *digester) {
	for _, ticket := range q.Select(func(*T) bool { return true }) {
		d.number(uint64(q.At(ticket)))
		digestValue(d, q.Event(ticket))
	}
}
