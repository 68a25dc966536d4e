// Package partlog is one replica's copy of a partition: batches in segments, with the rules for appending, reading,
// deleting, truncating and compacting them. It is pure. Who leads, when the checks run and where the high
// watermark belongs are left to the broker.
package partlog

import (
	"sort"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Log is a partition's log on one broker. Always: log start ≤ last stable ≤ high watermark ≤ log end.
type Log struct {
	Partition protocol.TopicPartition
	Config    settings.Topic

	// Closed segments never change, so copies of the world share them. Compaction replaces them.
	closed sim.AppendOnly[Segment]
	active Segment

	logStartOffset, highWatermark, logEndOffset int64
	// stored sums the segments, and hidden counts their records that lie before the log start.
	stored Totals
	hidden int64

	epochs       sim.AppendOnly[protocol.EpochStart]
	producers    producers
	transactions transactions
	// firstDirtyOffset is where the last compaction stopped.
	firstDirtyOffset int64
}

// New returns an empty log.
func New(tp protocol.TopicPartition, config settings.Topic) Log {
	return Log{Partition: tp, Config: config, active: newSegment(0), stored: noTotals}
}

// LogStartOffset is the lowest offset that can be read.
func (l *Log) LogStartOffset() int64 { return l.logStartOffset }

// LogEndOffset is the next offset that this replica will write.
func (l *Log) LogEndOffset() int64 { return l.logEndOffset }

// HighWatermark is the offset below which consumers may read.
func (l *Log) HighWatermark() int64 { return l.highWatermark }

// SetHighWatermark keeps it between the log's start and end.
func (l *Log) SetHighWatermark(offset int64) {
	l.highWatermark = min(max(offset, l.logStartOffset), l.logEndOffset)
	l.transactions.settle(l.highWatermark)
}

// Records counts the data records from the log start on: aborted ones too, but no markers.
func (l *Log) Records() int64 { return l.stored.Records - l.hidden }

// Bytes is the log's size in Kafka's format.
func (l *Log) Bytes() int64 { return l.stored.Bytes }

// MemoryBytes is roughly what the log occupies in the sandbox. Replicas share it.
func (l *Log) MemoryBytes() int64 { return l.stored.Memory }

// SegmentCount is at least 1: the last segment is the active one.
func (l *Log) SegmentCount() int { return len(l.closed) + 1 }

// Segment gives a segment for reading, counting from the oldest.
func (l *Log) Segment(index int) *Segment {
	if index == len(l.closed) {
		return &l.active
	}
	return &l.closed[index]
}

// SegmentEnd is the offset after a segment.
func (l *Log) SegmentEnd(index int) int64 {
	if index == len(l.closed) {
		return l.logEndOffset
	}
	return l.Segment(index + 1).BaseOffset
}

// SegmentAt is the index of the segment that covers an offset, or of the nearest one.
func (l *Log) SegmentAt(offset int64) int {
	if offset >= l.active.BaseOffset {
		return len(l.closed)
	}
	return max(sort.Search(len(l.closed), func(i int) bool { return l.closed[i].BaseOffset > offset })-1, 0)
}

// recount sums the segments again after some have been removed or replaced.
func (l *Log) recount() {
	l.stored = noTotals
	for i := range l.SegmentCount() {
		l.stored.merge(l.Segment(i).Totals)
	}
	l.hidden = l.countRecords(l.Segment(0).BaseOffset, l.logStartOffset)
}
