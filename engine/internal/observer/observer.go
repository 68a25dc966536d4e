// Package observer keeps score apart from the actors: which records were acknowledged, lost, processed, repeated
// and missed. Actors tell it what they do and never decide anything by it. Queries, goals and tests read it.
package observer

import (
	"math"
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

// Observer is the score. Its zero value is empty.
type Observer struct {
	Partitions map[protocol.TopicPartition]*Partition
	Groups     map[string]*Group
	// Losses are the acknowledged records that no leader holds any more.
	Losses []Written
	// Doubles are the second and later copies of records that were sent again.
	Doubles []Written
}

// Partition is what the leaders of one partition have done.
type Partition struct {
	// Records are the offsets that a consumer ought to see, or to have seen before retention took them: not
	// markers, and not aborted, compacted or truncated records.
	Records Ranges
	// Written counts the data records that leaders have appended, whatever became of them.
	Written     int64
	lineage     []EpochStart
	acked       []Written
	firstCopies []firstCopy
	// undecided holds the records of each open transaction.
	undecided map[int64]Ranges
}

// EpochStart is the first offset that a leader epoch wrote or will write.
type EpochStart struct {
	Epoch       int32
	StartOffset int64
}

// Written is a run of one producer's records from one leader epoch.
type Written struct {
	Producer  string
	Partition protocol.TopicPartition
	Epoch     int32
	Range
}

func entry[K comparable, V any](table *map[K]*V, key K) *V {
	value := (*table)[key]
	if value == nil {
		if *table == nil {
			*table = map[K]*V{}
		}
		value = new(V)
		(*table)[key] = value
	}
	return value
}

// Appended is told by a leader about each batch that it has given offsets.
func (o *Observer) Appended(tp protocol.TopicPartition, batch *record.Batch) {
	partition := entry(&o.Partitions, tp)
	if last := len(partition.lineage) - 1; last >= 0 && batch.LeaderEpoch < partition.lineage[last].Epoch {
		return // The writer has been replaced and does not know it yet.
	}
	if batch.Control == record.Data {
		partition.Written += int64(batch.Count)
	}
	offsets := Range{From: batch.BaseOffset, To: batch.NextOffset()}
	switch {
	case batch.Control != record.Data:
		if batch.Control == record.CommitMarker {
			for _, committed := range partition.undecided[batch.ProducerID] {
				partition.Records.Add(committed)
			}
		}
		delete(partition.undecided, batch.ProducerID)
	case batch.Transactional:
		if partition.undecided == nil {
			partition.undecided = map[int64]Ranges{}
		}
		open := partition.undecided[batch.ProducerID]
		open.Add(offsets)
		partition.undecided[batch.ProducerID] = open
	default:
		partition.Records.Add(offsets)
	}
}

// Elected is told by a replica that becomes leader. The lineage is its log's epochs, ending with the new epoch at
// its log end. It returns the acknowledged records that this election loses.
func (o *Observer) Elected(tp protocol.TopicPartition, lineage []EpochStart) []Written {
	partition := entry(&o.Partitions, tp)
	newest := lineage[len(lineage)-1]
	if last := len(partition.lineage) - 1; last >= 0 && newest.Epoch < partition.lineage[last].Epoch {
		return nil
	}
	partition.lineage = slices.Clone(lineage)
	o.dropTruncatedDoubles(tp)
	kept := Range{From: math.MinInt64 / 2, To: newest.StartOffset}
	partition.Records = partition.Records.Within(kept)
	for producerID, open := range partition.undecided {
		partition.undecided[producerID] = open.Within(kept)
	}
	before, acked := len(o.Losses), partition.acked
	partition.acked = nil
	for _, written := range acked {
		o.file(partition, written)
	}
	return slices.Clone(o.Losses[before:])
}

// Acknowledged is told about records that a producer believes are stored: by the producer when it gets a
// response, and by the leader for acks=0. It returns how many of them are lost already.
func (o *Observer) Acknowledged(written Written) (lost int64) {
	return o.file(entry(&o.Partitions, written.Partition), written)
}

func (o *Observer) file(partition *Partition, written Written) (lost int64) {
	end := min(max(partition.endOfEpoch(written), written.From), written.To)
	if gone := written; end < written.To {
		gone.From = end
		o.Losses = appendRun(o.Losses, gone)
		lost = gone.Len()
	}
	if written.To = end; written.Len() > 0 {
		partition.acked = appendRun(partition.acked, written)
	}
	return lost
}

// endOfEpoch is the offset from which the present leader no longer has what that epoch wrote.
func (p *Partition) endOfEpoch(written Written) int64 {
	for i, start := range p.lineage {
		switch {
		case start.Epoch <= written.Epoch:
		case i == 0 || p.lineage[i-1].Epoch == written.Epoch:
			return start.StartOffset
		default:
			return 0
		}
	}
	return math.MaxInt64
}

func appendRun(runs []Written, run Written) []Written {
	if last := len(runs) - 1; last >= 0 {
		previous := &runs[last]
		if previous.To == run.From && previous.Epoch == run.Epoch && previous.Producer == run.Producer &&
			previous.Partition == run.Partition {
			previous.To = run.To
			return runs
		}
	}
	return append(runs, run)
}

// Trimmed is told by a leader when its log start advances: what has expired can no longer be lost.
func (o *Observer) Trimmed(tp protocol.TopicPartition, logStartOffset int64) {
	partition := entry(&o.Partitions, tp)
	partition.acked = slices.DeleteFunc(partition.acked, func(run Written) bool { return run.To <= logStartOffset })
}

// Compacted is told by any replica which offsets its cleaner removed.
func (o *Observer) Compacted(tp protocol.TopicPartition, removed Ranges) {
	partition := entry(&o.Partitions, tp)
	partition.Records = partition.Records.Without(removed)
}

// TopicDeleted forgets a topic's offsets, because a new topic of that name counts from 0 again.
func (o *Observer) TopicDeleted(topic string) {
	o.Doubles = slices.DeleteFunc(o.Doubles, func(run Written) bool { return run.Partition.Topic == topic })
	for tp := range o.Partitions {
		if tp.Topic != topic {
			continue
		}
		for _, group := range o.Groups {
			group.missedEarlier += o.MissedIn(group, tp).Count()
			delete(group.Partitions, tp)
		}
		delete(o.Partitions, tp)
	}
}

// Lost counts a producer's acknowledged records that were truncated away.
func (o *Observer) Lost(producer string) int64 { return countOf(o.Losses, producer) }

func countOf(runs []Written, producer string) (count int64) {
	for _, run := range runs {
		if run.Producer == producer {
			count += run.Len()
		}
	}
	return count
}

// ForgetProducer sets a producer's score to zero, for a restart.
func (o *Observer) ForgetProducer(producer string) {
	its := func(run Written) bool { return run.Producer == producer }
	o.Losses = slices.DeleteFunc(o.Losses, its)
	for i, run := range o.Doubles {
		if its(run) {
			o.Doubles[i].Producer = "" // The copies are still in the log.
		}
	}
	for _, partition := range o.Partitions {
		partition.acked = slices.DeleteFunc(partition.acked, its)
		partition.firstCopies = slices.DeleteFunc(partition.firstCopies, func(old firstCopy) bool { return its(old.Written) })
	}
}
