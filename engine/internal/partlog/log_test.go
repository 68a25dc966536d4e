package partlog

import (
	"fmt"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

func TestRetentionGoesByASegmentsNewestRecord(t *testing.T) {
	log := newLog(t, "retention.ms=60000")
	put(t, log, batchOf(at(0), "=old"))
	put(t, log, batchOf(at(50), "=new"))
	want(t, "next retention", log.NextRetention(), at(110).Add(sim.Millisecond))
	log.DeleteOldSegments(at(110))
	want(t, "records at the limit", log.Records(), 2)

	removals, _ := log.DeleteOldSegments(at(111))
	want(t, "removal", removals[0], Removal{Cause: RetentionTime, To: 2, Records: 2, Segments: 1, At: at(111)})
	want(t, "log start", log.LogStartOffset(), 2)
	want(t, "next retention of an empty log", log.NextRetention(), sim.Never)
	want(t, "next offset", put(t, log, batchOf(at(120), "=next")).BaseOffset, 2)
}

func TestRetentionBySizeLeavesAtLeastTheLimit(t *testing.T) {
	log := newLog(t, "segment.bytes=1048576", "retention.bytes=1300000")
	for range 5 {
		put(t, log, batchOf(at(0), "="+strings.Repeat("x", 600_000)))
	}
	want(t, "segments", log.SegmentCount(), 5)
	log.DeleteOldSegments(at(0))
	want(t, "log start", log.LogStartOffset(), 2)
}

func TestRetentionStopsAtTheHighWatermark(t *testing.T) {
	log := newLog(t, "retention.ms=1")
	log.Append(batchOf(at(0), "=a"), at(0))
	_, deleted := log.DeleteOldSegments(at(100))
	want(t, "deleted", deleted, false)
}

func TestOnlyAnAppendRollsByTime(t *testing.T) {
	log := newLog(t, "segment.ms=10000")
	put(t, log, batchOf(at(0), "=a"))
	want(t, "roll at the limit", put(t, log, batchOf(at(10), "=b")).Roll, NotRolled)
	want(t, "roll past it", put(t, log, batchOf(at(11), "=c")).Roll, RolledByTime)
}

func TestValidation(t *testing.T) {
	for config, test := range map[string]struct {
		batch *record.Batch
		err   protocol.Error
	}{
		"max.message.bytes=68":                 {batchOf(at(0), "=a"), protocol.MessageTooLarge},
		"max.message.bytes=69":                 {batchOf(at(0), "=a"), protocol.None},
		"cleanup.policy=compact":               {batchOf(at(0), "k=a", "=b"), protocol.InvalidRecord},
		"retention.ms=1":                       {batchOf(at(3601), "=a"), protocol.InvalidTimestamp},
		"retention.ms=2":                       {batchOf(at(3600), "=a"), protocol.None},
		"message.timestamp.before.max.ms=1000": {batchOf(at(-2), "=a"), protocol.InvalidTimestamp},
		"message.timestamp.type=LogAppendTime": {batchOf(at(9999), "=a"), protocol.None},
	} {
		log := newLog(t, config)
		want(t, config, log.Append(test.batch, at(0)).Error, test.err)
		want(t, config+": stored", log.Records() == 1, test.err == protocol.None)
		if log.Config.LogAppendTime {
			want(t, "timestamp", log.MaxTimestamp(), at(0).Millis())
		}
	}
}

func TestIdempotence(t *testing.T) {
	log := newLog(t)
	send := func(epoch int16, sequence int32) Appended {
		return log.Append(from(batchOf(at(0), "=a"), 7, epoch, sequence), at(0))
	}
	for sequence := range int32(6) {
		send(0, sequence)
	}
	want(t, "offset of a repeat", send(0, 1).BaseOffset, 1)
	want(t, "a forgotten repeat", send(0, 0).Error, protocol.OutOfOrderSequenceNumber)
	want(t, "a gap", send(0, 7).Error, protocol.OutOfOrderSequenceNumber)
	want(t, "log end", log.LogEndOffset(), 6)

	log.TruncateTo(4)
	want(t, "a truncated batch is stored again", send(0, 4).Batch != nil, true)
	want(t, "a new epoch out of turn", send(1, 5).Error, protocol.OutOfOrderSequenceNumber)
	want(t, "a new epoch", send(1, 0).Error, protocol.None)
	want(t, "the old epoch", send(0, 5).Error, protocol.InvalidProducerEpoch)
	want(t, "a stranger out of turn", log.Append(from(batchOf(at(0), "=a"), 8, 0, 3), at(0)).Error, protocol.None)
}

func TestAnOpenTransactionHoldsBackWhatFollows(t *testing.T) {
	log := newLog(t)
	first := put(t, log, inTransaction(from(batchOf(at(0), "=t"), 7, 0, 0))).Batch
	put(t, log, batchOf(at(0), "=a", "=b", "=c"))
	want(t, "last stable while open", log.LastStableOffset(), 0)

	marker := record.NewMarker(record.AbortMarker, 7, 1, startMillis)
	want(t, "marker size", log.Append(marker, at(0)).Batch.Size, 78)
	want(t, "last stable before the marker is replicated", log.LastStableOffset(), 0)
	log.TruncateTo(4)
	want(t, "open again after truncation", log.IsOpen(first) && !log.IsAborted(first), true)

	put(t, log, marker)
	want(t, "last stable", log.LastStableOffset(), 5)
	want(t, "aborted", log.IsAborted(first), true)
	put(t, log, inTransaction(from(batchOf(at(0), "=u"), 7, 1, 0)))
	want(t, "a late repeat of the marker is stored", put(t, log, marker).Batch != nil, false)
	want(t, "last stable in the next transaction", log.LastStableOffset(), 5)
}

func TestFollowerTruncatesWhereTheSharedEpochEnds(t *testing.T) {
	leader, follower := newLog(t), newLog(t)
	for _, log := range []*Log{leader, follower} {
		put(t, log, batchOf(at(0), "=0", "=1"))
	}
	follower.BeginEpoch(1)
	put(t, follower, batchOf(at(0), "=lost"))
	put(t, leader, batchOf(at(0), "=2", "=3"))
	leader.BeginEpoch(2)

	epoch, end := leader.EndOfEpoch(follower.LatestEpoch())
	want(t, "the leader's answer", fmt.Sprint(epoch, end), "0 4")
	cut := follower.TruncateToLeader(epoch, end)
	want(t, "cut", fmt.Sprint(cut.From, cut.To, cut.Records), "2 3 1")
	want(t, "latest epoch", follower.LatestEpoch(), 0)
}

func TestFollowerTakesABatchThatStraddlesTheLogStart(t *testing.T) {
	leader, follower := newLog(t), newLog(t)
	put(t, leader, batchOf(at(0), "=0", "=1", "=2"))
	leader.AdvanceLogStart(2, DeleteRecords, at(0))
	follower.RestartAt(2)
	batches, _ := leader.Read(2, 3, 1, true)
	follower.Replicate(batches, leader.Epochs())
	want(t, "records", follower.Records(), 1)
	want(t, "offsets", fmt.Sprint(offsetsOf(follower)), "[2]")
}

func BenchmarkAppendAndReadSingleRecordBatches(b *testing.B) {
	log, batch := newLog(b), batchOf(at(0), "k=v")
	for b.Loop() {
		offset := log.Append(batch, at(0)).BaseOffset
		log.Read(offset/2, offset+1, 1, true)
	}
}
