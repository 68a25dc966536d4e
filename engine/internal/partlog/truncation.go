package partlog

// Truncation is a follower cutting off the offsets from From up to, but not including, To.
type Truncation struct {
	From, To int64
	Records  int64
}

// TruncateToLeader takes a leader's EndOfEpoch, and cuts where that epoch ends on either replica, whichever is
// earlier. The high watermark plays no part. It returns nil when no offsets were cut.
func (l *Log) TruncateToLeader(epoch int32, leaderEndOffset int64) *Truncation {
	if found, ownEndOffset := l.EndOfEpoch(epoch); found != NoEpoch {
		leaderEndOffset = min(leaderEndOffset, ownEndOffset)
	}
	return l.TruncateTo(leaderEndOffset)
}

// TruncateTo removes the batches that reach an offset or lie beyond it. It returns nil when there are none.
func (l *Log) TruncateTo(offset int64) *Truncation {
	if offset >= l.logEndOffset {
		l.epochs = epochsBefore(l.epochs, l.logEndOffset)
		return nil
	}
	cut := &Truncation{From: offset, To: l.logEndOffset}
	for first := range l.Batches(offset) {
		cut.From = min(cut.From, first.BaseOffset)
		break
	}
	cut.Records = l.RecordsBetween(cut.From, cut.To)
	if cut.From < l.logStartOffset {
		l.RestartAt(offset)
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

// RestartAt empties the log, as a follower does once it has fallen behind its leader's log start.
func (l *Log) RestartAt(offset int64) {
	*l = Log{
		Partition: l.Partition, Config: l.Config, active: newSegment(offset), stored: noTotals,
		logStartOffset: offset, highWatermark: offset, logEndOffset: offset,
		producers: producers{incomplete: offset > 0},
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
