package partlog

import (
	"slices"
	"sort"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

type transactions struct {
	// unstable holds, by first offset, the transactions that are open or whose marker is not yet replicated.
	unstable []unstableTransaction
	// aborted is in the order of the markers.
	aborted sim.AppendOnly[abortedTransaction]
}

type unstableTransaction struct {
	producerID, firstOffset int64
	// markerOffset is stillOpen until there is a marker.
	markerOffset int64
}

const stillOpen = -1

type abortedTransaction struct {
	protocol.AbortedTransaction
	// floor is an offset below which no transaction that was aborted later can begin. It ends a search.
	floor int64
}

// LastStableOffset is the limit for read_committed: one open transaction holds back everything after it.
func (l *Log) LastStableOffset() int64 {
	if len(l.transactions.unstable) == 0 {
		return l.highWatermark
	}
	return max(min(l.transactions.unstable[0].firstOffset, l.highWatermark), l.logStartOffset)
}

// Aborted lists the aborted transactions that overlap the offsets from one up to, but not including, another.
func (l *Log) Aborted(from, to int64) []protocol.AbortedTransaction {
	var overlapping []protocol.AbortedTransaction
	for _, aborted := range l.transactions.abortedFrom(from) {
		if aborted.FirstOffset < to {
			overlapping = append(overlapping, aborted.AbortedTransaction)
		}
		if aborted.floor >= to {
			break
		}
	}
	return overlapping
}

// IsAborted reports whether a stored batch holds records of an aborted transaction.
func (l *Log) IsAborted(batch *record.Batch) bool {
	return batch.Transactional && batch.Control == record.Data &&
		slices.ContainsFunc(l.Aborted(batch.BaseOffset, batch.BaseOffset+1), func(aborted protocol.AbortedTransaction) bool {
			return aborted.ProducerID == batch.ProducerID
		})
}

// IsOpen reports whether a stored batch belongs to a transaction that has no marker yet.
func (l *Log) IsOpen(batch *record.Batch) bool {
	open := l.transactions.open(batch.ProducerID)
	return open != nil && open.firstOffset <= batch.BaseOffset
}

func (t *transactions) open(producerID int64) *unstableTransaction {
	for i := range t.unstable {
		if each := &t.unstable[i]; each.producerID == producerID && each.markerOffset == stillOpen {
			return each
		}
	}
	return nil
}

func (t *transactions) begin(batch *record.Batch) {
	t.unstable = append(t.unstable, unstableTransaction{batch.ProducerID, batch.BaseOffset, stillOpen})
}

func (t *transactions) end(marker *record.Batch) {
	open := t.open(marker.ProducerID)
	if open == nil {
		return
	}
	open.markerOffset = marker.BaseOffset
	if marker.Control != record.AbortMarker {
		return
	}
	floor := marker.NextOffset()
	for _, other := range t.unstable {
		if other.markerOffset == stillOpen {
			floor = min(floor, other.firstOffset)
		}
	}
	t.aborted = append(t.aborted, abortedTransaction{floor: floor, AbortedTransaction: protocol.AbortedTransaction{
		ProducerID: marker.ProducerID, FirstOffset: open.firstOffset, LastOffset: marker.BaseOffset,
	}})
}

// settle lets go of the transactions whose marker can no longer be truncated away.
func (t *transactions) settle(highWatermark int64) {
	if len(t.unstable) > 0 {
		t.unstable = slices.DeleteFunc(t.unstable, func(each unstableTransaction) bool {
			return each.markerOffset != stillOpen && each.markerOffset < highWatermark
		})
	}
}

// abortedFrom are the aborted transactions whose marker is at the offset or later.
func (t *transactions) abortedFrom(offset int64) sim.AppendOnly[abortedTransaction] {
	return t.aborted[sort.Search(len(t.aborted), func(i int) bool { return t.aborted[i].LastOffset >= offset }):]
}
