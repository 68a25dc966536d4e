package partlog

import (
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Dirtiness is how the cleaner sees a log: clean segments, then dirty ones, then those that it may not touch.
type Dirtiness struct {
	CleanBytes, DirtyBytes int64
	// FirstDirtyOffset and FirstUncleanableOffset bound the dirty part.
	FirstDirtyOffset, FirstUncleanableOffset int64
	// Overdue is set once a record in a closed segment has waited longer than max.compaction.lag.ms.
	Overdue bool
	// changesAt is when the passing of time alone next alters any of this.
	changesAt sim.Time
}

// Ratio is the dirty share of the bytes that the cleaner may touch.
func (d Dirtiness) Ratio() settings.Ratio {
	return settings.Ratio(d.DirtyBytes * int64(settings.Whole) / max(d.CleanBytes+d.DirtyBytes, 1))
}

// Dirtiness leaves out the active segment, all from the last stable offset on, and segments younger than
// min.compaction.lag.ms.
func (l *Log) Dirtiness(now sim.Time) Dirtiness {
	d := Dirtiness{FirstDirtyOffset: max(l.firstDirtyOffset, l.logStartOffset), changesAt: sim.Never}
	firstDirty := l.SegmentAt(d.FirstDirtyOffset)
	uncleanable := max(l.SegmentAt(l.LastStableOffset()), firstDirty)
	passed := func(deadline sim.Time) bool {
		if deadline > now {
			d.changesAt = min(d.changesAt, deadline)
		}
		return deadline <= now
	}
	for index := range l.closed {
		segment := &l.closed[index]
		if index < firstDirty {
			d.CleanBytes += segment.Bytes
			continue
		}
		if len(segment.batches) > 0 && passed(sim.AtMillis(segment.batches[0].MaxTimestamp+1).Add(l.Config.MaxCompactionLag)) {
			d.Overdue = true
		}
		if lag := l.Config.MinCompactionLag; index < uncleanable && lag > 0 && !passed(sim.AtMillis(segment.MaxTimestamp).Add(lag)) {
			uncleanable = index
		}
		if index < uncleanable {
			d.DirtyBytes += segment.Bytes
		}
	}
	d.FirstUncleanableOffset = max(l.Segment(uncleanable).BaseOffset, d.FirstDirtyOffset)
	return d
}

// worthCleaning wants a ratio strictly above min.cleanable.dirty.ratio. A tombstone's deadline is no reason.
func (l *Log) worthCleaning(d Dirtiness) bool {
	threshold := int64(l.Config.MinCleanableDirtyRatio) * (d.CleanBytes + d.DirtyBytes)
	return l.Config.Compact && d.DirtyBytes > 0 && (d.Overdue || d.DirtyBytes*int64(settings.Whole) > threshold)
}

// NextCompaction is a time before which Compact would leave the log as it is.
func (l *Log) NextCompaction(now sim.Time) sim.Time {
	if !l.Config.Compact {
		return sim.Never
	}
	dirtiness := l.Dirtiness(now)
	if l.worthCleaning(dirtiness) {
		return now
	}
	return dirtiness.changesAt
}

// Compaction is what one pass of the cleaner did.
type Compaction struct {
	Dirtiness
	// Removed holds the offsets of the data records that went. Each is counted under one of the three reasons.
	Removed                         observer.Ranges
	Superseded, Tombstones, Aborted int64
}

// Compact cleans the log if it is dirty enough, and returns nil if it is not. The last record of each key
// survives at its old offset. Newer values in the uncleanable part displace nothing yet.
func (l *Log) Compact(now sim.Time) *Compaction {
	dirtiness := l.Dirtiness(now)
	if !l.worthCleaning(dirtiness) {
		return nil
	}
	l.producers.expire(now)
	pass := cleaning{log: l, now: now, result: Compaction{Dirtiness: dirtiness}, inTransaction: map[int64]bool{}}
	pass.findLatestOffsets()

	// Neighbouring segments merge while their sizes before cleaning fit in one.
	end := l.SegmentAt(dirtiness.FirstUncleanableOffset)
	var cleaned sim.AppendOnly[Segment]
	var groupBytes int64
	for index := range end {
		source := &l.closed[index]
		if groupBytes += source.Bytes; index == 0 || groupBytes > int64(l.Config.SegmentBytes) {
			cleaned, groupBytes = append(cleaned, newSegment(source.BaseOffset)), source.Bytes
		}
		for _, batch := range source.batches {
			if kept := pass.clean(batch); kept != nil {
				cleaned[len(cleaned)-1].append(kept)
			}
		}
	}
	cleaned = append(cleaned, l.closed[end:]...)
	l.closed, l.firstDirtyOffset = cleaned, dirtiness.FirstUncleanableOffset
	l.transactions.aborted = l.transactions.abortedFrom(l.firstDirtyOffset)
	l.recount()
	return &pass.result
}
