package broker

import (
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
)

// offsetForLeaderEpoch tells a consumer where an epoch ended. A position beyond that has been truncated away.
func (b *Broker) offsetForLeaderEpoch(request *protocol.OffsetForLeaderEpochRequest) *protocol.OffsetsResponse {
	found := make([]protocol.FoundOffset, len(request.Partitions))
	for i, query := range request.Partitions {
		r, err := b.leader(query.Partition, anyEpoch)
		found[i] = protocol.FoundOffset{Partition: query.Partition, Error: err, Offset: -1, LeaderEpoch: partlog.NoEpoch}
		if err == protocol.None {
			found[i].LeaderEpoch, found[i].Offset = r.Log.EndOfEpoch(query.LeaderEpoch)
		}
	}
	return &protocol.OffsetsResponse{Partitions: found}
}
