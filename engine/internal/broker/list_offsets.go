package broker

import (
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
)

// earliestLocalTimestamp is the earliest offset that is not in tiered storage, which here is the earliest.
const earliestLocalTimestamp = -4

// listOffsets shows a client only what it may read: "latest" is the high watermark or the last stable offset.
func (b *Broker) listOffsets(request *protocol.ListOffsetsRequest) *protocol.OffsetsResponse {
	found := make([]protocol.FoundOffset, len(request.Partitions))
	for i, query := range request.Partitions {
		r, err := b.leader(query.Partition, anyEpoch)
		found[i] = protocol.FoundOffset{Partition: query.Partition, Error: err, Offset: -1, LeaderEpoch: partlog.NoEpoch}
		if err == protocol.None {
			r.findOffset(query.Timestamp, r.readLimit(request.ReadCommitted), &found[i])
		}
	}
	return &protocol.OffsetsResponse{Partitions: found}
}

func (r *Replica) findOffset(timestamp, limit int64, found *protocol.FoundOffset) {
	log, offset := &r.Log, int64(-1)
	switch {
	case timestamp == protocol.EarliestTimestamp || timestamp == earliestLocalTimestamp:
		found.Offset, found.LeaderEpoch = log.LogStartOffset(), log.EpochAt(log.LogStartOffset())
		return
	case timestamp == protocol.MaxTimestamp:
		offset = log.OffsetForTimestamp(log.MaxTimestamp())
	case timestamp >= 0:
		offset = log.OffsetForTimestamp(timestamp)
	}
	switch {
	case 0 <= offset && offset < limit:
		found.Offset, found.LeaderEpoch = offset, log.EpochAt(offset)
	case log.HighWatermark() < r.epochStartOffset:
		// A new leader's high watermark may be behind the last one's, and offsets must not seem to go back.
		found.Error = protocol.OffsetNotAvailable
	case timestamp == protocol.LatestTimestamp:
		found.Offset, found.LeaderEpoch = limit, r.leaderEpoch
	}
}
