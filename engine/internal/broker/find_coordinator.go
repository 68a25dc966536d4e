package broker

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
)

// findCoordinator names the leader of the key's partition of an internal topic, which it creates on first use.
func (b *Broker) findCoordinator(ctx node.Context, request *protocol.FindCoordinatorRequest) *protocol.FindCoordinatorResponse {
	name := protocol.OffsetsTopic
	if request.Kind == protocol.TransactionCoordinator {
		name = protocol.TransactionsTopic
	}
	if topic := b.image.Topic(name); topic == nil {
		b.autoCreate(ctx, name)
	} else if leader := b.image.Broker(topic.Partitions[partitioner.Coordinator(request.Key, len(topic.Partitions))].Leader); leader != nil {
		return &protocol.FindCoordinatorResponse{Broker: *leader}
	}
	return &protocol.FindCoordinatorResponse{Error: protocol.CoordinatorNotAvailable, Broker: protocol.BrokerImage{ID: protocol.NoBroker}}
}
