package partlog

import (
	"fmt"
	"testing"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

func compactedLog(t *testing.T, configs ...string) *Log {
	t.Helper()
	return newLog(t, append([]string{"cleanup.policy=compact", "segment.ms=10000"}, configs...)...)
}

func TestCompactionSparesTheActiveSegment(t *testing.T) {
	log := compactedLog(t)
	put(t, log, batchOf(at(0), "a=1", "b=1", "a=2", "a=3"))
	want(t, "next compaction", log.NextCompaction(at(59)), sim.Never)
	put(t, log, batchOf(at(60), "a=4"))
	want(t, "superseded", log.Compact(at(60)).Superseded, 2)
	want(t, "offsets", fmt.Sprint(offsetsOf(log)), "[1 3 4]")
	want(t, "log start", log.LogStartOffset(), 0)
}

func TestDirtyRatioMustBeExceeded(t *testing.T) {
	log := compactedLog(t, "max.compaction.lag.ms=500000")
	put(t, log, batchOf(at(0), "a=1"))
	put(t, log, batchOf(at(20), "a=2"))
	log.Compact(at(20))
	put(t, log, batchOf(at(40), "a=3"))
	want(t, "cleaned at exactly a half", log.Compact(at(40)) != nil, false)

	overdue := log.NextCompaction(at(40))
	want(t, "overdue", overdue, at(520).Add(sim.Millisecond))
	log.Compact(overdue)
	want(t, "offsets", fmt.Sprint(offsetsOf(log)), "[1 2]")
	want(t, "segments after merging", log.SegmentCount(), 2)
}

func TestMinCompactionLag(t *testing.T) {
	log := compactedLog(t, "min.compaction.lag.ms=100000")
	put(t, log, batchOf(at(0), "a=1", "a=2"))
	put(t, log, batchOf(at(20), "a=3"))
	want(t, "cleaned too early", log.Compact(at(99)) != nil, false)
	want(t, "next compaction", log.NextCompaction(at(20)), at(100))
	want(t, "superseded", log.Compact(at(100)).Superseded, 1)
}

func TestTombstoneGoesAtACleaningAfterItsHorizon(t *testing.T) {
	log := compactedLog(t, "delete.retention.ms=100000", "min.cleanable.dirty.ratio=0")
	put(t, log, batchOf(at(0), "a=1", "a", "b="))
	put(t, log, batchOf(at(20), "c=1"))
	log.Compact(at(20))
	put(t, log, batchOf(at(40), "d=1"))
	log.Compact(at(119))
	want(t, "offsets before the horizon", fmt.Sprint(offsetsOf(log)), "[1 2 3 4]")
	want(t, "cleaned for the horizon alone", log.Compact(at(500)) != nil, false)

	put(t, log, batchOf(at(500), "e=1"))
	want(t, "tombstones", log.Compact(at(500)).Tombstones, 1)
	want(t, "offsets", fmt.Sprint(offsetsOf(log)), "[2 3 4 5]")
}

func TestAbortedRecordsDisplaceNothing(t *testing.T) {
	log := compactedLog(t)
	put(t, log, batchOf(at(0), "a=kept"))
	put(t, log, inTransaction(from(batchOf(at(0), "a=aborted"), 7, 0, 0)))
	put(t, log, batchOf(at(20), "b=1"))
	want(t, "cleaned while the transaction is open", log.Compact(at(20)) != nil, false)

	put(t, log, record.NewMarker(record.AbortMarker, 7, 1, at(20).Millis()))
	want(t, "aborted", log.Compact(at(20)).Aborted, 1)
	want(t, "offsets", fmt.Sprint(offsetsOf(log)), "[0 2]")
}
