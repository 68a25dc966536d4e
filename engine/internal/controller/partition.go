package controller

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// change gives a partition the target's replicas and ISR, and all that follows from them: the end of a reassignment,
// the eligible leader replicas, the leader and the epochs. The cause is told if an in-sync replica takes over.
func (d *draft) change(tp protocol.TopicPartition, target protocol.PartitionImage, kind election, cause fact.Cause) {
	old := *d.image.Partition(tp)
	if completeReassignment(&target) {
		d.reportReassignment(tp, fact.ReassignmentCompleted, target.Replicas)
	}
	minISR := target.MinISR(d.topicConfig(tp.Topic).MinInsyncReplicas)
	target.ELR = eligibleReplicas(&old, &target, minISR)

	leader, from := d.choose(tp, &target, kind)
	switch from {
	case fromISR, fromNowhere:
	case fromELR:
		target.ISR, target.ELR, cause = []int32{leader}, without(target.ELR, leader), fact.LeaderEligible
	case fromLastKnown:
		target.ISR, target.ELR, cause = []int32{leader}, nil, fact.LeaderLastKnown
	case fromAnywhere:
		target.ISR, target.ELR, cause = []int32{leader}, nil, fact.LeaderUnclean
		if kind == uncleanElection {
			cause = fact.LeaderUncleanAsked
		}
	}
	target.Leader = leader
	if leader != protocol.NoBroker {
		target.LastKnownELR = nil
	} else if old.Leader != protocol.NoBroker {
		target.LastKnownELR = []int32{old.Leader}
	}
	target.PartitionEpoch++
	if leader != old.Leader || len(without(old.Replicas, target.Replicas...)) > 0 {
		target.LeaderEpoch++
	}
	d.edit(tp.Topic).Partitions[tp.Partition] = target
	d.reportChange(tp, &old, &target, minISR, cause)
}

// eligibleReplicas are those that left the ISR while it is below the minimum. The high watermark has stood still
// since, so they still hold everything that a consumer has seen or acks=all has confirmed.
func eligibleReplicas(old, target *protocol.PartitionImage, minISR int) []int32 {
	if len(target.ISR) >= minISR {
		return nil
	}
	eligible := slices.DeleteFunc(slices.Concat(target.ELR, old.ISR), func(id int32) bool {
		return slices.Contains(target.ISR, id) || !slices.Contains(target.Replicas, id)
	})
	slices.Sort(eligible)
	return eligible
}

func (d *draft) reportChange(tp protocol.TopicPartition, old, now *protocol.PartitionImage, minISR int, cause fact.Cause) {
	previous := []text.Arg{text.N("previous", old.Leader)}
	switch now.Leader {
	case old.Leader:
	case protocol.NoBroker:
		d.facts.Report(d.ctx, tp, fact.Fact{Kind: fact.PartitionOffline, Level: fact.Warning, Broker: old.Leader, More: previous})
	default:
		elected := fact.Fact{Kind: fact.LeaderElected, Cause: cause, Broker: now.Leader, More: previous}
		if cause == fact.LeaderUnclean || cause == fact.LeaderUncleanAsked {
			elected.Level = fact.Warning
		}
		d.facts.Report(d.ctx, tp, elected)
	}
	if now.Leader != protocol.NoBroker && len(now.ISR) < minISR && len(old.ISR) >= minISR {
		d.facts.Report(d.ctx, tp, fact.Fact{
			Kind: fact.BelowMinISR, Level: fact.Warning, Count: int64(len(now.ISR)), More: []text.Arg{text.N("minimum", minISR)},
		})
	}
}
