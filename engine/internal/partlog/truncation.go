package partlog

import (
	"slices"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Truncation is a follower cutting off the offsets from From up to, but not including, To.
type Truncation struct {
	sim.Frozen
	From, To int64
	Records  int64
	At       sim.Time
	// Batches are the first of those cut off, so that the page can show what was there.
	Batches []*record.Batch
}

const keptTruncatedBatches = 64

// LastTruncation is nil if nothing has ever been cut off.
func (l *Log) LastTruncation() *Truncation { return l.truncation }

// TruncateToLeader takes a leader's EndOfEpoch, and cuts where that epoch ends on either replica, whichever is
// earlier. The high watermark plays no part. It returns nil when no offsets were cut.
func (l *Log) TruncateToLeader(epoch int32, leaderEndOffset int64, now sim.Time) *Truncation {
	if found, ownEndOffset := l.EndOfEpoch(epoch); found != NoEpoch {
		leaderEndOffset = min(leaderEndOffset, ownEndOffset)
	}
	return l.TruncateTo(leaderEndOffset, now)
}

// TruncateTo removes the batches that reach an offset or lie beyond it. It returns nil when there are none.
func (l *Log) TruncateTo(offset int64, now sim.Time) *Truncation {
	if offset >= l.logEndOffset {
		l.epochs = epochsBefore(l.epochs, l.logEndOffset)
		return nil
	}
	cut := &Truncation{From: offset, To: l.logEndOffset, At: now}
	for batch := range l.Batches(offset) {
		if len(cut.Batches) == keptTruncatedBatches {
			break
		}
		cut.From = min(cut.From, batch.BaseOffset)
		cut.Batches = append(cut.Batches, batch)
	}
	cut.Records = l.RecordsBetween(cut.From, cut.To)
	l.truncation = cut
	if cut.From < l.logStartOffset {
		l.empty(offset)
		return cut
	}
	index := l.SegmentAt(cut.From)
	segment := l.Segment(index)
	l.active, l.closed = segment.prefix(segment.find(cut.From)), l.closed.Truncate(index)
	l.logEndOffset = cut.From
	l.highWatermark = min(l.highWatermark, cut.From)
	l.firstDirtyOffset = min(l.firstDirtyOffset, l.active.BaseOffset)
	l.epochs = epochsBefore(l.epochs, cut.From)
	l.recount()
	l.rebuildProducers()
	return cut
}

// RestartAt empties the log of a follower that has fallen behind its leader's log start.
func (l *Log) RestartAt(offset int64, now sim.Time) {
	l.remember(Removal{Cause: LeaderStart, From: l.logStartOffset, To: offset, Records: l.Records(), At: now})
	l.empty(offset)
}

func (l *Log) empty(offset int64) {
	*l = Log{
		Partition: l.Partition, Config: l.Config, active: newSegment(offset), stored: noTotals,
		logStartOffset: offset, highWatermark: offset, logEndOffset: offset,
		producers: producers{incomplete: offset > 0}, truncation: l.truncation,
		removals: slices.DeleteFunc(slices.Clone(l.removals), func(old Removal) bool { return old.To > offset }),
	}
}

// rebuildProducers replays the log, because truncation can undo sequences and reopen transactions.
func (l *Log) rebuildProducers() {
	if len(l.producers.byID) == 0 {
		return
	}
	l.producers = producers{incomplete: l.producers.incomplete || l.logStartOffset > 0 || l.Config.Compact}
	l.transactions = transactions{}
	for batch := range l.Batches(0) {
		l.track(batch)
		l.transactions.settle(l.highWatermark)
	}
}
