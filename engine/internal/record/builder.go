package record

import "encoding/binary"

// Builder fills a batch. Its zero value is empty.
type Builder struct {
	header Batch
	packed []byte
}

// Count is the number of records so far.
func (b *Builder) Count() int32 { return b.header.Count }

// Size is the length that the batch has so far.
func (b *Builder) Size() int { return BatchOverhead + int(b.header.Size) }

// MemoryBytes is what its records occupy in the sandbox, which stores no padding.
func (b *Builder) MemoryBytes() int { return len(b.packed) }

// SizeOf is what appending the record would add to Size.
func (b *Builder) SizeOf(r *Record) int {
	if b.header.Count == 0 {
		return r.Size(0, 0)
	}
	return r.Size(b.header.Count, r.Timestamp-b.header.BaseTimestamp)
}

// Append copies a record in. Its Offset is ignored.
func (b *Builder) Append(r *Record) { b.appendAt(r, b.header.Count) }

func (b *Builder) appendAt(r *Record, offsetDelta int32) {
	header := &b.header
	if header.Count == 0 {
		header.BaseTimestamp, header.MinTimestamp, header.MaxTimestamp = r.Timestamp, r.Timestamp, r.Timestamp
	}
	timestampDelta := r.Timestamp - header.BaseTimestamp
	header.MinTimestamp = min(header.MinTimestamp, r.Timestamp)
	header.MaxTimestamp = max(header.MaxTimestamp, r.Timestamp)
	header.TimestampSum += timestampDelta
	header.HasNullKey = header.HasNullKey || !r.Key.Present
	header.LastOffsetDelta = offsetDelta
	header.Count++
	header.Size += int32(r.Size(offsetDelta, timestampDelta))

	packed := binary.AppendVarint(b.packed, int64(offsetDelta))
	packed = binary.AppendVarint(packed, timestampDelta)
	packed = appendBytes(appendBytes(packed, r.Key), r.Value)
	packed = binary.AppendVarint(packed, int64(r.Padding))
	packed = binary.AppendVarint(packed, int64(r.Headers.count))
	if r.Headers.count > 0 {
		packed = appendBytes(packed, Of(r.Headers.packed))
	}
	b.packed = packed
}

// Build returns the batch, without a producer id or offsets, and empties the builder. The caller may still set
// fields before anyone else sees it.
func (b *Builder) Build() *Batch {
	batch := b.header
	batch.Size += BatchOverhead
	batch.ProducerID, batch.ProducerEpoch, batch.BaseSequence, batch.LeaderEpoch = NoProducerID, -1, -1, -1
	batch.packed = string(b.packed)
	*b = Builder{packed: b.packed[:0]}
	return &batch
}
