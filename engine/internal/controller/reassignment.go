package controller

import (
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// While a partition moves, its replicas are the new ones followed by those that will be removed.

func moving(partition *protocol.PartitionImage) bool {
	return len(partition.Adding) > 0 || len(partition.Removing) > 0
}

func (d *draft) reassign(move protocol.Reassignment, keepReplicationFactor bool) *refusal {
	tp := move.Partition
	partition := d.image.Partition(tp)
	switch {
	case d.image.Topic(tp.Topic) == nil:
		return refuse(protocol.UnknownTopicOrPartition, "Unable to find a topic named %s.", tp.Topic)
	case partition == nil:
		return refuse(protocol.UnknownTopicOrPartition, "Unable to find partition %s:%d.", tp.Topic, tp.Partition)
	case move.Replicas == nil:
		return d.cancelReassignment(tp, *partition)
	}
	if refused := d.checkReplicas(move.Replicas, len(move.Replicas)); refused != nil {
		return refused
	}
	if factor := len(partition.Replicas) - len(partition.Removing); keepReplicationFactor && factor != len(move.Replicas) {
		return refuse(protocol.InvalidReplicationFactor, "The replication factor is changed from %d to %d", factor, len(move.Replicas))
	}
	target := *partition
	target.Removing = slices.Sorted(slices.Values(without(partition.Replicas, move.Replicas...)))
	target.Replicas = slices.Concat(move.Replicas, target.Removing)
	target.Adding = slices.Sorted(slices.Values(without(target.Replicas, without(partition.Replicas, partition.Adding...)...)))
	if refused := d.checkRoom(tp.Topic, 0, int64(len(target.Replicas)-len(partition.Replicas))); refused != nil {
		return refused
	}
	switch {
	case moving(&target):
		d.reportReassignment(tp, fact.ReassignmentStarted, move.Replicas)
	case slices.Equal(target.Replicas, partition.Replicas):
		return nil
	default:
		d.reportReassignment(tp, fact.ReassignmentCompleted, move.Replicas)
	}
	d.change(tp, target, usualElection, fact.LeaderReassigned)
	return nil
}

func (d *draft) cancelReassignment(tp protocol.TopicPartition, target protocol.PartitionImage) *refusal {
	if !moving(&target) {
		return refusePlainly(protocol.NoReassignmentInProgress)
	}
	target.Replicas, target.ISR = without(target.Replicas, target.Adding...), without(target.ISR, target.Adding...)
	target.Adding, target.Removing = nil, nil
	if len(target.ISR) == 0 && !d.topicConfig(tp.Topic).UncleanLeaderElectionEnable {
		return refuse(protocol.InvalidReplicaAssignment,
			"Unable to revert partition assignment for %s:%d because it would require an unclean leader election.", tp.Topic, tp.Partition)
	}
	d.reportReassignment(tp, fact.ReassignmentCancelled, target.Replicas)
	d.change(tp, target, usualElection, fact.LeaderReassigned)
	return nil
}

// completeReassignment drops the old replicas once the new ones are in sync. A move to fewer replicas waits for
// all that stay.
func completeReassignment(partition *protocol.PartitionImage) bool {
	if !moving(partition) {
		return false
	}
	replicas, isr := without(partition.Replicas, partition.Removing...), without(partition.ISR, partition.Removing...)
	awaited := without(partition.Adding, partition.Removing...)
	if len(partition.Adding) < len(partition.Removing) {
		awaited = replicas
	}
	if len(isr) == 0 || len(without(awaited, isr...)) > 0 {
		return false
	}
	partition.Replicas, partition.ISR, partition.Adding, partition.Removing = replicas, isr, nil, nil
	return true
}

func (d *draft) listReassignments() []protocol.AdminResult {
	var results []protocol.AdminResult
	for tp, partition := range partitionsOf(d.image) {
		if moving(partition) {
			results = append(results, protocol.AdminResult{Topic: tp.Topic, Partition: tp.Partition})
		}
	}
	return results
}

func (d *draft) reportReassignment(tp protocol.TopicPartition, cause fact.Cause, replicas []int32) {
	ids := make([]string, len(replicas))
	for i, id := range replicas {
		ids[i] = strconv.Itoa(int(id))
	}
	d.facts.Report(d.ctx, tp, fact.Fact{
		Kind: fact.ReassignmentMade, Cause: cause, More: []text.Arg{text.S("replicas", strings.Join(ids, ", "))},
	})
}
