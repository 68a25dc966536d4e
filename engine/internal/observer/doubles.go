package observer

import (
	"slices"

	"kafkasandbox/engine/internal/protocol"
)

// Without idempotence a batch that is sent again is stored again. No broker or consumer can tell, so only the
// observer can count these copies.

// firstCopy is where a batch was stored that its producer may still send again.
type firstCopy struct {
	sent protocol.ProduceBatch
	Written
}

// StoredUnnumbered is told by a leader about each batch that it stores without sequence numbers. If the log still
// holds an earlier copy, it returns that one's offsets.
func (o *Observer) StoredUnnumbered(sent protocol.ProduceBatch, written Written) (first Range, doubled bool) {
	partition := entry(&o.Partitions, written.Partition)
	if !partition.holds(written) {
		return Range{}, false // The writer has been replaced and does not know it yet.
	}
	partition.firstCopies = slices.DeleteFunc(partition.firstCopies, func(old firstCopy) bool {
		return old.Producer == written.Producer && old.sent.Number < sent.OldestUnsettled || !partition.holds(old.Written)
	})
	for _, old := range partition.firstCopies {
		if old.sent.Batch == sent.Batch {
			o.Doubles = appendRun(o.Doubles, written)
			return old.Range, true
		}
	}
	partition.firstCopies = append(partition.firstCopies, firstCopy{sent, written})
	return Range{}, false
}

func (p *Partition) holds(written Written) bool { return p.endOfEpoch(written) >= written.To }

// dropTruncatedDoubles follows an election: a copy that the new leader lacks is no longer one too many.
func (o *Observer) dropTruncatedDoubles(tp protocol.TopicPartition) {
	for i := range o.Doubles {
		if run := &o.Doubles[i]; run.Partition == tp {
			run.To = min(run.To, o.Partitions[tp].endOfEpoch(*run))
		}
	}
	o.Doubles = slices.DeleteFunc(o.Doubles, func(run Written) bool { return run.To <= run.From })
}

// Doubled counts the extra copies that a producer's retries have left in the log.
func (o *Observer) Doubled(producer string) int64 { return countOf(o.Doubles, producer) }

// IsDouble reports whether what a leader epoch wrote at an offset is such a copy.
func (o *Observer) IsDouble(tp protocol.TopicPartition, epoch int32, offset int64) bool {
	return slices.ContainsFunc(o.Doubles, func(run Written) bool {
		return run.From <= offset && offset < run.To && run.Epoch == epoch && run.Partition == tp
	})
}
