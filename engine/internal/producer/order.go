package producer

import (
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Endless is the Count of a stream that never ends.
const Endless = -1

// NoTimestamp leaves a record's timestamp to the producer's clock.
const NoTimestamp = -1

// Order is what one `producer send` asks for. Its zero value with a Count of 1 is an empty record without a key.
type Order struct {
	Count int64
	// Rate is records in a thousand seconds, so that fractions of a record a second are whole. 0 is no limit.
	Rate int64
	Sync bool

	HasKey       bool
	Key          Template
	Value        Template
	Tombstone    bool
	Headers      []HeaderTemplate
	HasPartition bool
	Partition    int32
	HasTimestamp bool
	Timestamp    int64
	// Size pads the value to this many bytes.
	Size int32
	// Rows, if set, gives each record's value, and its key, headers and timestamp where it has them.
	Rows Rows
}

// HeaderTemplate is a header whose value may change from record to record.
type HeaderTemplate struct {
	Key   string
	Value Template
}

// Rows are ready-made records, such as those of a file. A row without a timestamp has NoTimestamp.
type Rows interface {
	sim.Immutable
	Row(index int) record.Record
}

// Records are Rows that are already in memory.
type Records struct {
	sim.Frozen
	List []record.Record
}

// Row implements Rows.
func (r *Records) Row(index int) record.Record { return r.List[index] }

// OrderOf sends these records as they are. The list must not change afterwards.
func OrderOf(list []record.Record) Order {
	return Order{Count: int64(len(list)), Rows: &Records{List: list}}
}

// Job is an order being carried out.
type Job struct {
	Order
	Ticket Ticket
	// Sent counts the records handed to the client.
	Sent   int64
	Paused bool
	// Blocked says what send() is waiting for, and BlockedSince from when.
	Blocked      Blocked
	BlockedSince sim.Time

	// Record number pacedFrom of a stream was due at pacedAt.
	pacedAt   sim.Time
	pacedFrom int64
	// awaited is the batch that a synchronous send waits for, or 0.
	awaited batchNumber
}

// Blocked is why send() does not return.
type Blocked uint8

// The reasons.
const (
	NotBlocked Blocked = iota
	OnMetadata
	OnMemory
)

func (j *Job) handedAll() bool { return j.Count != Endless && j.Sent >= j.Count }

// nextDue is when a stream's next record is due.
func (j *Job) nextDue() sim.Time {
	const ratePeriod = int64(1000 * sim.Second)
	n := j.Sent - j.pacedFrom
	return j.pacedAt.Add(sim.Duration(n/j.Rate*ratePeriod + n%j.Rate*ratePeriod/j.Rate))
}

func (j *Job) pace(now sim.Time) { j.pacedAt, j.pacedFrom = now, j.Sent }

// scratch is reused for each record's expanded text.
type scratch struct{ key, value, header []byte }

// fill makes the job's next record. The salt makes {random:M} differ between orders but not with timing, so that
// runs with other settings send the same data.
func (j *Job) fill(r *record.Record, space *scratch, salt uint64, clock int64) {
	if j.Rows != nil {
		*r = j.Rows.Row(int(j.Sent))
	} else {
		*r = record.Record{Timestamp: NoTimestamp}
		if !j.Tombstone {
			r.Value = record.Of(j.Value.expand(&space.value, j.Sent, salt+1))
		}
	}
	if j.HasKey {
		r.Key = record.Of(j.Key.expand(&space.key, j.Sent, salt))
	}
	if j.HasTimestamp {
		r.Timestamp = j.Timestamp
	} else if r.Timestamp == NoTimestamp {
		r.Timestamp = clock
	}
	if r.Value.Present {
		r.Padding = max(r.Padding, j.Size-int32(len(r.Value.Text)))
	}
	for i := range j.Headers {
		header := &j.Headers[i]
		r.Headers = r.Headers.With(header.Key, record.Of(header.Value.expand(&space.header, j.Sent, salt+2+uint64(i))))
	}
}
