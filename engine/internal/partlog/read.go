package partlog

import (
	"iter"
	"math"
	"sort"

	"kafkasandbox/engine/internal/record"
)

// Read returns whole batches from the one that reaches offset, below limit and within maxBytes. As in Kafka they
// come from one segment. With atLeastOne, a first batch above maxBytes is returned all the same.
func (l *Log) Read(offset, limit int64, maxBytes int, atLeastOne bool) (batches []*record.Batch, bytes int) {
	if offset >= limit {
		return nil, 0
	}
	for index := l.SegmentAt(offset); index < l.SegmentCount(); index++ {
		segment := l.Segment(index)
		first := segment.find(offset)
		if first == len(segment.batches) {
			continue
		}
		end := first
		for _, batch := range segment.batches[first:] {
			if batch.BaseOffset >= limit || bytes+int(batch.Size) > maxBytes && (end > first || !atLeastOne) {
				break
			}
			bytes += int(batch.Size)
			end++
		}
		return segment.batches[first:end:end], bytes
	}
	return nil, 0
}

// BytesReady is what a waiting fetch holds against fetch.min.bytes. A reader in an older segment never waits.
func (l *Log) BytesReady(offset, limit int64) int64 {
	if offset >= limit {
		return 0
	}
	index := l.SegmentAt(offset)
	if index < l.SegmentAt(limit) {
		return math.MaxInt32
	}
	segment := l.Segment(index)
	return segment.totalsOf(segment.find(limit)).Bytes - segment.totalsOf(segment.find(offset)).Bytes
}

// Batches yields the batches from the one that reaches an offset, or the log start, to the log end.
func (l *Log) Batches(from int64) iter.Seq[*record.Batch] {
	from = max(from, l.logStartOffset)
	return func(yield func(*record.Batch) bool) {
		for index := l.SegmentAt(from); index < l.SegmentCount(); index++ {
			segment := l.Segment(index)
			for _, batch := range segment.batches[segment.find(from):] {
				if !yield(batch) {
					return
				}
			}
		}
	}
}

// RecordsBetween counts the readable data records from one offset up to, but not including, another.
func (l *Log) RecordsBetween(from, to int64) int64 {
	return l.countRecords(max(from, l.logStartOffset), to)
}

func (l *Log) countRecords(from, to int64) int64 {
	if from >= to {
		return 0
	}
	first, last := l.SegmentAt(from), l.SegmentAt(to)
	count := l.Segment(last).recordsBefore(to) - l.Segment(first).recordsBefore(from)
	for index := first; index < last; index++ {
		count += l.Segment(index).Records
	}
	return count
}

// OffsetForTimestamp finds the first record that is at least as new as a timestamp; -1 if there is none.
func (l *Log) OffsetForTimestamp(timestamp int64) int64 {
	for index := l.SegmentAt(l.logStartOffset); index < l.SegmentCount(); index++ {
		segment := l.Segment(index)
		if segment.MaxTimestamp < timestamp {
			continue
		}
		older := sort.Search(len(segment.index), func(k int) bool { return segment.index[k].MaxTimestamp >= timestamp })
		for _, batch := range segment.batches[max(older*indexStride, segment.find(l.logStartOffset)):] {
			for cursor := batch.Cursor(); batch.MaxTimestamp >= timestamp && cursor.Next(); {
				if cursor.Timestamp >= timestamp && cursor.Offset >= l.logStartOffset {
					return cursor.Offset
				}
			}
		}
	}
	return -1
}

// MaxTimestamp is the newest timestamp stored, or -1.
func (l *Log) MaxTimestamp() int64 { return l.stored.MaxTimestamp }
