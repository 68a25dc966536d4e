package record

import "kafkasandbox/engine/internal/sim"

// BatchOverhead is the size of a batch's header.
const BatchOverhead = 61

// NoProducerID marks a batch from a producer without idempotence.
const NoProducerID = -1

// Control says whether a batch is a transaction marker.
type Control uint8

// The kinds of batch.
const (
	Data Control = iota
	CommitMarker
	AbortMarker
)

// Batch is what producers send, logs store and consumers fetch. Replicas and checkpoints share it, so to change a
// field, change a copy of the struct: the records are not copied.
type Batch struct {
	sim.Frozen
	BaseOffset    int64
	BaseTimestamp int64
	MaxTimestamp  int64
	// TimestampSum is the sum of the records' differences from BaseTimestamp, and MinTimestamp the oldest of them.
	// They let ages be added up without unpacking the batch.
	TimestampSum int64
	MinTimestamp int64
	// DeleteHorizon is when the cleaner may drop the batch's tombstones, in epoch milliseconds; 0 until it is set.
	DeleteHorizon int64
	ProducerID    int64
	BaseSequence  int32
	LeaderEpoch   int32
	// LastOffsetDelta stays as it is when compaction removes records, so it can exceed Count-1.
	LastOffsetDelta int32
	Count           int32
	Size            int32
	ProducerEpoch   int16
	Transactional   bool
	// LogAppendTime gives every record the timestamp MaxTimestamp.
	LogAppendTime bool
	HasNullKey    bool
	Control       Control
	packed        string
}

// LastOffset is the last offset that the batch covers.
func (b *Batch) LastOffset() int64 { return b.BaseOffset + int64(b.LastOffsetDelta) }

// NextOffset is the offset after the batch.
func (b *Batch) NextOffset() int64 { return b.LastOffset() + 1 }

// HasGaps reports whether compaction has removed records from the batch.
func (b *Batch) HasGaps() bool { return b.Count != b.LastOffsetDelta+1 }

// MemoryBytes is roughly what the batch occupies in the sandbox, as opposed to its Size in Kafka.
func (b *Batch) MemoryBytes() int {
	const header = 112
	return header + len(b.packed)
}

// NewMarker builds the batch that ends a transaction in one partition.
func NewMarker(control Control, producerID int64, producerEpoch int16, timestamp int64) *Batch {
	// The key holds a version and a type; the value a version and the coordinator's epoch.
	const key, value = "\x00\x00\x00\x00", "\x00\x00\x00\x00\x00\x00"
	var builder Builder
	builder.Append(&Record{Timestamp: timestamp, Key: Of(key), Value: Of(value)})
	marker := builder.Build()
	marker.Control, marker.Transactional = control, true
	marker.ProducerID, marker.ProducerEpoch = producerID, producerEpoch
	return marker
}

// Filter returns the batch with only the records to keep, at their old offsets. It may be left with none.
func (b *Batch) Filter(keep func(*Record) bool) *Batch {
	var builder Builder
	for cursor := b.Cursor(); cursor.Next(); {
		if keep(&cursor.Record) {
			builder.appendAt(&cursor.Record, int32(cursor.Offset-b.BaseOffset))
		}
	}
	if builder.Count() == b.Count {
		return b
	}
	kept, filtered := builder.Build(), *b
	filtered.Count, filtered.Size, filtered.packed = kept.Count, kept.Size, kept.packed
	if kept.Count > 0 {
		filtered.BaseTimestamp, filtered.TimestampSum = kept.BaseTimestamp, kept.TimestampSum
		filtered.MinTimestamp, filtered.MaxTimestamp = kept.MinTimestamp, kept.MaxTimestamp
	}
	return &filtered
}

// Cursor walks a batch's records without allocating. It is plain data and may be kept in the world.
type Cursor struct {
	Record
	batch  *Batch
	source reader
}

// Cursor stands before the first record.
func (b *Batch) Cursor() Cursor { return Cursor{batch: b, source: reader{data: b.packed}} }

// Next moves to the next record and reports whether there is one.
func (c *Cursor) Next() bool {
	source := &c.source
	if source.done() {
		return false
	}
	c.Offset = c.batch.BaseOffset + source.varint()
	c.Timestamp = c.batch.BaseTimestamp + source.varint()
	if c.batch.LogAppendTime {
		c.Timestamp = c.batch.MaxTimestamp
	}
	c.Key, c.Value = source.bytes(), source.bytes()
	c.Padding = int32(source.varint())
	c.Headers = Headers{count: int32(source.varint())}
	if c.Headers.count > 0 {
		c.Headers.packed = source.bytes().Text
	}
	return true
}

// SizeInBatch is the length of the current record.
func (c *Cursor) SizeInBatch() int {
	return c.Size(int32(c.Offset-c.batch.BaseOffset), c.Timestamp-c.batch.BaseTimestamp)
}
