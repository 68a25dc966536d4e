package controller

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// alterPartitions grants a leader's new ISRs, unless it decided on stale metadata. That is what stops a deposed
// leader from shrinking the ISR to itself and acknowledging writes alone.
func (c *Controller) alterPartitions(ctx node.Context, leader int32, request *protocol.AlterPartitionRequest) *protocol.ControllerResponse {
	d := c.draft(ctx)
	for _, change := range request.Changes {
		tp := change.Partition
		partition := d.image.Partition(tp)
		if partition == nil || d.image.Topic(tp.Topic).ID != change.TopicID ||
			partition.Leader != leader || partition.PartitionEpoch != change.PartitionEpoch {
			continue
		}
		if change.Joiner != protocol.NoBroker {
			if joiner := d.image.Broker(change.Joiner); !joiner.Active() || joiner.Epoch != change.JoinerEpoch {
				continue
			}
			d.facts.Report(ctx, tp, fact.Fact{Kind: fact.ISRExpanded, Broker: change.Joiner})
		}
		for _, laggard := range without(partition.ISR, change.ISR...) {
			d.facts.Report(ctx, tp, fact.Fact{
				Kind: fact.ISRShrunk, Level: fact.Warning, Broker: laggard, Duration: int64(c.config.ReplicaLagTimeMax),
			})
		}
		target := *partition
		target.ISR = change.ISR
		d.change(tp, target, usualElection, fact.LeaderReassigned)
	}
	c.publish(d)
	return &protocol.ControllerResponse{Image: c.image}
}
