package producer

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// batchNumber counts a producer's batches from 1 in the order they were begun.
type batchNumber int64

// accumulator holds every batch from its first record until it is acknowledged or has failed.
type accumulator struct {
	topic *protocol.TopicImage
	// available are the partitions with a leader, or all of them when none has one.
	available []int32
	queues    []queue
	// active lists, ascending, the partitions that have batches.
	active []int32
	begun  batchNumber
	// hurried is the last batch that a flush has told not to linger.
	hurried batchNumber
	memory  int64
	records int64
	// held is the sandbox's own memory that the batches take, as against Kafka's.
	held int64
}

// batchBytes is about what a batch takes beside its records.
const batchBytes = 200

// queue is one partition's batches, oldest first, those in flight included.
type queue struct {
	batches []pending
	// open holds the records of the last batch while more may join it.
	open record.Builder
	// epoch and nextSequence number the batches of an idempotent producer.
	epoch        int16
	nextSequence int32
	// storedSequence follows the last sequence number that was acknowledged.
	storedSequence int32
	// unsequence is set when the numbering has a gap and must start again.
	unsequence bool
}

type pending struct {
	number batchNumber
	// batch is nil while the records are in the queue's builder.
	batch     *record.Batch
	createdAt sim.Time
	// handedAfter sums how long after createdAt each record came, for latency figures.
	handedAfter sim.Duration
	// capacity is the buffer that the batch takes from buffer.memory.
	capacity  int
	held      int64
	call      node.CallID
	retries   int
	retryAt   sim.Time
	lastError protocol.Error
}

// adopt takes the topic from new metadata.
func (a *accumulator) adopt(topic *protocol.TopicImage) {
	if topic == a.topic {
		return
	}
	a.topic, a.available = topic, nil
	if topic == nil {
		return
	}
	for len(a.queues) < len(topic.Partitions) {
		a.queues = append(a.queues, queue{})
	}
	for _, needLeader := range []bool{true, false} {
		for i := range topic.Partitions {
			if !needLeader || topic.Partitions[i].Leader != protocol.NoBroker {
				a.available = append(a.available, int32(i))
			}
		}
		if len(a.available) > 0 {
			return
		}
	}
}

func (a *accumulator) leader(partition int32) int32 {
	if a.topic == nil || int(partition) >= len(a.topic.Partitions) {
		return protocol.NoBroker
	}
	return a.topic.Partitions[partition].Leader
}

// append adds a record and returns its batch and the bytes added, or batch 0 when buffer.memory is used up.
func (a *accumulator) append(
	now sim.Time, partition int32, r *record.Record, upperBound int, config *settings.Producer,
) (batch batchNumber, bytes int) {
	q := &a.queues[partition]
	before := q.open.Size()
	if count := int(q.open.Count()); count == 0 || count >= config.BatchNumMessages ||
		before+q.open.SizeOf(r) > q.last().capacity {
		q.seal()
		capacity := max(config.BatchSize, upperBound)
		if a.memory > 0 && a.memory+int64(capacity) > config.BufferMemory {
			return 0, 0
		}
		if index, found := slices.BinarySearch(a.active, partition); !found {
			a.active = slices.Insert(a.active, index, partition)
		}
		a.begun++
		a.memory += int64(capacity)
		q.batches = append(q.batches, pending{number: a.begun, createdAt: now, capacity: capacity})
		before = 0
	}
	q.open.Append(r)
	last, held := q.last(), int64(batchBytes+q.open.MemoryBytes())
	a.records, a.held, last.held = a.records+1, a.held+held-last.held, held
	last.handedAfter += now.Sub(last.createdAt)
	return last.number, q.open.Size() - before
}

func (q *queue) last() *pending { return &q.batches[len(q.batches)-1] }

// seal closes the last batch to new records.
func (q *queue) seal() {
	if q.open.Count() > 0 {
		q.last().batch = q.open.Build()
	}
}

func (q *queue) hasUnfinished() bool { return q.open.Count() > 0 && q.open.Size() < q.last().capacity }

// next is the index of the first batch that is not in flight, or -1.
func (q *queue) next() int {
	for i := range q.batches {
		if q.batches[i].call == 0 {
			return i
		}
	}
	return -1
}

// unsent counts the batches from the first one that is not in flight.
func (q *queue) unsent() int {
	if next := q.next(); next >= 0 {
		return len(q.batches) - next
	}
	return 0
}

func (q *queue) count(index int) int64 {
	if batch := q.batches[index].batch; batch != nil {
		return int64(batch.Count)
	}
	return int64(q.open.Count())
}

// remove takes a batch out for good and returns it.
func (a *accumulator) remove(partition int32, index int) pending {
	q := &a.queues[partition]
	if index == len(q.batches)-1 {
		q.seal()
	}
	gone := q.batches[index]
	// Batches leave from near the front of what can be a long queue, so shift that end.
	copy(q.batches[1:], q.batches[:index])
	q.batches[0] = pending{}
	a.memory -= int64(gone.capacity)
	a.records -= int64(gone.batch.Count)
	a.held -= gone.held
	if len(q.batches) > 1 {
		q.batches = q.batches[1:]
		return gone
	}
	q.batches = q.batches[:0]
	position, _ := slices.BinarySearch(a.active, partition)
	a.active = slices.Delete(a.active, position, position+1)
	return gone
}

// hurryAll ends the lingering of every batch so far, and returns the last.
func (a *accumulator) hurryAll() batchNumber {
	a.hurried = a.begun
	return a.hurried
}

func (a *accumulator) holdsUpTo(number batchNumber) bool {
	return slices.ContainsFunc(a.active, func(partition int32) bool { return a.queues[partition].batches[0].number <= number })
}

func (a *accumulator) holds(number batchNumber) bool {
	return slices.ContainsFunc(a.active, func(partition int32) bool {
		_, found := slices.BinarySearchFunc(a.queues[partition].batches, number, func(b pending, number batchNumber) int {
			return int(b.number - number)
		})
		return found
	})
}

// Buffered counts the records that the client has taken and that are not yet acknowledged or failed.
func (p *Producer) Buffered() int64 { return p.batches.records }

// Unsent counts the records that have never left the process, those still to be handed over included.
func (p *Producer) Unsent() int64 {
	count := p.Queued()
	for _, partition := range p.batches.active {
		q := &p.batches.queues[partition]
		for i := range q.batches {
			if q.batches[i].call == 0 && q.batches[i].retries == 0 {
				count += q.count(i)
			}
		}
	}
	return count
}

// LingerEnds is when the oldest unfinished batch is due, or sim.Never.
func (p *Producer) LingerEnds() sim.Time {
	ends := sim.Never
	for _, partition := range p.batches.active {
		if q := &p.batches.queues[partition]; q.hasUnfinished() {
			ends = min(ends, q.last().createdAt.Add(p.Settings.Linger))
		}
	}
	return ends
}

// Retrying is the error of a batch that is being tried again, if there is one.
func (p *Producer) Retrying() protocol.Error {
	for _, partition := range p.batches.active {
		if err := p.batches.queues[partition].batches[0].lastError; err != protocol.None {
			return err
		}
	}
	return protocol.None
}
