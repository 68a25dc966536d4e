package broker

import (
	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

// coordinatorOf returns the coordinator that keeps its state in a topic, or nil.
func (b *Broker) coordinatorOf(topic string) coordinator.Coordinator {
	switch topic {
	case protocol.OffsetsTopic:
		return &b.Groups
	case protocol.TransactionsTopic:
		return &b.Transactions
	default:
		return nil
	}
}

// AppendAsLeader implements coordinator.Host.
func (b *Broker) AppendAsLeader(ctx node.Context, tp protocol.TopicPartition, batch *record.Batch) (int64, protocol.Error) {
	_, appended := b.append(ctx, tp, batch, true, &node.Series{})
	return appended.NextOffset, appended.Error
}

// HighWatermark implements coordinator.Host.
func (b *Broker) HighWatermark(tp protocol.TopicPartition) int64 {
	if r := b.Replica(tp); r != nil {
		return r.HighWatermark()
	}
	return 0
}
