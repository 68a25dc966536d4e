package world

import (
	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
)

// What follows is for queries and views, which may see what no actor does.

// Image is the controller's metadata, which is always the newest.
func (w *World) Image() *protocol.Image { return w.Controller.Image() }

// Replica is the copy that speaks for a partition: its leader's or, while it has none, that of the replica most
// likely to lead it next. It is nil until a broker has heard of the partition.
func (w *World) Replica(tp protocol.TopicPartition) *broker.Replica {
	partition := w.Image().Partition(tp)
	if partition == nil {
		return nil
	}
	for _, candidates := range [][]int32{{partition.Leader}, partition.ISR, partition.ELR, partition.LastKnownELR, partition.Replicas} {
		for _, id := range candidates {
			if holder := w.Broker(id); holder != nil && holder.Replica(tp) != nil {
				return holder.Replica(tp)
			}
		}
	}
	return nil
}

// Coordinator is the broker that leads a group's partition of the offsets topic, or nil.
func (w *World) Coordinator(group string) *broker.Broker {
	topic := w.Image().Topic(protocol.OffsetsTopic)
	if topic == nil {
		return nil
	}
	return w.Broker(topic.Partitions[partitioner.Coordinator(group, len(topic.Partitions))].Leader)
}
