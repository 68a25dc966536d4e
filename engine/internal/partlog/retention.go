package partlog

import (
	"slices"

	"kafkasandbox/engine/internal/sim"
)

// Retention removes whole segments, oldest first, and stops at the first that does not qualify. What consumers
// have read plays no part. The active segment can go too: an empty one takes its place and the numbering goes on.

// Cause says why the log no longer starts at 0.
type Cause uint8

// The causes of a removal.
const (
	RetentionTime Cause = iota
	RetentionSize
	DeleteRecords
	// LeaderStart is a follower giving up what its leader no longer has.
	LeaderStart
)

// Removal is the offsets from From up to, but not including, To leaving the front of the log.
type Removal struct {
	Cause    Cause
	From, To int64
	Records  int64
	// Segments counts the segments deleted. Those that DeleteRecords leaves behind go at a later check.
	Segments int
	At       sim.Time
}

// DeleteOldSegments is the retention check. It reports whether it deleted any, and which readable records went.
func (l *Log) DeleteOldSegments(now sim.Time) (removals []Removal, deleted bool) {
	dropped := l.deletable(l.beforeLogStart)
	l.dropSegments(dropped)
	if n := l.deletable(l.overSize()); n > 0 {
		removals = append(removals, l.expire(n, RetentionSize, now))
	}
	if n := l.deletable(func(index int) bool { return now >= l.OldEnoughAt(index) }); n > 0 {
		removals = append(removals, l.expire(n, RetentionTime, now))
	}
	return removals, dropped > 0 || len(removals) > 0
}

// deletable counts the oldest segments that qualify. None may reach past the high watermark.
func (l *Log) deletable(qualifies func(index int) bool) int {
	n := 0
	for n < l.SegmentCount() && l.SegmentEnd(n) <= l.highWatermark && (n < len(l.closed) || l.active.Bytes > 0) && qualifies(n) {
		n++
	}
	return n
}

func (l *Log) beforeLogStart(index int) bool {
	return index < len(l.closed) && l.SegmentEnd(index) <= l.logStartOffset
}

// overSize lets a segment go only if at least retention.bytes would remain. It is asked about each in turn.
func (l *Log) overSize() func(index int) bool {
	remaining := l.stored.Bytes
	return func(index int) bool {
		remaining -= l.Segment(index).Bytes
		return l.Config.Delete && l.Config.RetentionBytes >= 0 && remaining >= l.Config.RetentionBytes
	}
}

// OldEnoughAt is when a segment's newest record becomes older than retention.ms, or sim.Never. So its older
// records outlive the limit, and one timestamp in the future keeps them all.
func (l *Log) OldEnoughAt(index int) sim.Time {
	if !l.Config.Delete || l.Config.Retention < 0 {
		return sim.Never
	}
	return sim.AtMillis(l.Segment(index).MaxTimestamp + 1).Add(l.Config.Retention)
}

// NextRetention is the earliest time at which DeleteOldSegments would delete something from the log as it is.
func (l *Log) NextRetention() sim.Time {
	switch {
	case l.deletable(func(index int) bool { return index == 0 }) == 0:
		return sim.Never
	case l.beforeLogStart(0) || l.overSize()(0):
		return 0
	default:
		return l.OldEnoughAt(0)
	}
}

func (l *Log) expire(segments int, cause Cause, now sim.Time) Removal {
	removal := l.moveLogStart(Removal{Cause: cause, To: l.SegmentEnd(segments - 1), Segments: segments, At: now})
	l.dropSegments(segments)
	return removal
}

// AdvanceLogStart makes what lies before an offset unreadable, even inside a segment, but never past the high
// watermark. The segments stay until the next check.
func (l *Log) AdvanceLogStart(offset int64, cause Cause, now sim.Time) Removal {
	return l.moveLogStart(Removal{Cause: cause, To: min(offset, l.highWatermark), At: now})
}

func (l *Log) moveLogStart(removal Removal) Removal {
	removal.From, removal.To = l.logStartOffset, max(removal.To, l.logStartOffset)
	if removal.From == removal.To {
		return removal
	}
	removal.Records = l.countRecords(removal.From, removal.To)
	l.logStartOffset = removal.To
	l.hidden += removal.Records
	l.transactions.aborted = l.transactions.abortedFrom(removal.To)
	return removal
}

func (l *Log) dropSegments(n int) {
	if n == 0 {
		return
	}
	if n == l.SegmentCount() {
		l.roll(l.logEndOffset)
	}
	// A copy, or the old array would keep the deleted batches in memory.
	l.closed = slices.Clone(l.closed[n:])
	l.recount()
}
