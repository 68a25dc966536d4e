package partlog

import (
	"fmt"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Roll says why an append began a new segment.
type Roll uint8

// The reasons to roll.
const (
	NotRolled Roll = iota
	RolledBySize
	RolledByTime
)

// Appended is the outcome of a leader's append.
type Appended struct {
	protocol.ProduceResult
	// NextOffset is what the high watermark must reach for the batch to be safe.
	NextOffset int64
	// Batch is the stored batch. It is nil after an error, and for a repeat of a batch that the log already has.
	Batch *record.Batch
	Roll  Roll
}

// Refused is an append that failed with the error's usual words.
func Refused(err protocol.Error) Appended { return refusal(err, err.Message()) }

func refusal(err protocol.Error, message string) Appended {
	return Appended{ProduceResult: protocol.ProduceResult{Error: err, Message: message, BaseOffset: -1, LeaderEpoch: -1}}
}

// Append checks a batch and stores a copy with the next offsets, as the leader of the latest epoch.
func (l *Log) Append(batch *record.Batch, now sim.Time) Appended {
	if refused := l.validate(batch, now); refused.Error != protocol.None {
		return refused
	}
	if first := l.producers.firstCopy(batch); first != nil {
		return Appended{
			ProduceResult: protocol.ProduceResult{BaseOffset: first.baseOffset, LeaderEpoch: first.leaderEpoch},
			NextOffset:    first.nextOffset(),
		}
	}
	if l.producers.hasMarker(batch) {
		return Appended{NextOffset: l.logEndOffset}
	}
	if err := l.producers.check(batch); err != protocol.None {
		return Refused(err)
	}
	stored := *batch
	stored.BaseOffset, stored.LeaderEpoch = l.logEndOffset, l.LatestEpoch()
	if l.Config.LogAppendTime && batch.Control == record.Data {
		stored.LogAppendTime, stored.TimestampSum = true, 0
		stored.BaseTimestamp, stored.MinTimestamp, stored.MaxTimestamp = now.Millis(), now.Millis(), now.Millis()
	}
	return Appended{
		ProduceResult: protocol.ProduceResult{BaseOffset: stored.BaseOffset, LeaderEpoch: stored.LeaderEpoch},
		NextOffset:    stored.NextOffset(), Batch: &stored, Roll: l.store(&stored),
	}
}

func (l *Log) validate(batch *record.Batch, now sim.Time) Appended {
	config := &l.Config
	if int(batch.Size) > config.MaxMessageBytes {
		return Refused(protocol.MessageTooLarge)
	}
	if config.Compact && batch.HasNullKey {
		return refusal(protocol.InvalidRecord,
			"Compacted topic cannot accept message without key in topic partition "+l.Partition.String())
	}
	before, after := config.MessageTimestampBeforeMax.Millis(), config.MessageTimestampAfterMax.Millis()
	outside := func(timestamp int64) bool { return now.Millis()-timestamp > before || timestamp-now.Millis() > after }
	if !config.LogAppendTime && (outside(batch.MinTimestamp) || outside(batch.MaxTimestamp)) {
		for cursor := batch.Cursor(); cursor.Next(); {
			if outside(cursor.Timestamp) {
				// An unlimited bound wraps round here just as it does in Kafka's message.
				return refusal(protocol.InvalidTimestamp, fmt.Sprintf(
					"Timestamp %d of message with offset %d is out of range. The timestamp should be within [%d, %d]",
					cursor.Timestamp, cursor.Offset-batch.BaseOffset, now.Millis()-before, now.Millis()+after))
			}
		}
	}
	if int(batch.Size) > config.SegmentBytes {
		return Refused(protocol.RecordListTooLarge)
	}
	return Appended{}
}

// Replicate stores a leader's batches as they are. The two logs then agree, so the leader's epochs are this log's.
func (l *Log) Replicate(batches []*record.Batch, leaderEpochs []protocol.EpochStart) {
	if len(batches) == 0 {
		return
	}
	// After delete-records the leader's log can start inside a batch, which then comes whole.
	straddles := batches[0].BaseOffset < l.logEndOffset
	if straddles {
		l.closed, l.active = nil, newSegment(batches[0].BaseOffset)
	}
	for _, batch := range batches {
		l.store(batch)
	}
	if straddles {
		l.recount()
	}
	l.epochs = epochsBefore(leaderEpochs, l.logEndOffset)
}

func (l *Log) store(batch *record.Batch) Roll {
	roll := l.rollFor(batch)
	if roll != NotRolled {
		l.roll(batch.BaseOffset)
	}
	l.active.append(batch)
	l.stored.add(batch)
	l.logEndOffset = batch.NextOffset()
	l.track(batch)
	return roll
}

// rollFor decides on append, and by the records' own timestamps: no timer rolls an idle segment.
func (l *Log) rollFor(batch *record.Batch) Roll {
	switch {
	case len(l.active.batches) == 0:
		return NotRolled
	case l.active.Bytes+int64(batch.Size) > int64(l.Config.SegmentBytes):
		return RolledBySize
	case batch.MaxTimestamp-l.active.batches[0].MaxTimestamp > l.RollAfter().Millis():
		return RolledByTime
	default:
		return NotRolled
	}
}

// RollAfter is segment.ms, or max.compaction.lag.ms where that is shorter and the log is compacted.
func (l *Log) RollAfter() sim.Duration {
	if l.Config.Compact {
		return min(l.Config.Segment, l.Config.MaxCompactionLag)
	}
	return l.Config.Segment
}

func (l *Log) roll(baseOffset int64) {
	l.closed = append(l.closed, l.active)
	l.active = newSegment(baseOffset)
}
