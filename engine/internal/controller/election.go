package controller

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
)

type election uint8

const (
	// usualElection keeps a leader that can go on. It is unclean only where the topic allows that.
	usualElection election = iota
	preferredElection
	uncleanElection
)

// origin is where a leader was found, from the safest to the least safe.
type origin uint8

const (
	fromISR origin = iota
	fromELR
	fromLastKnown
	fromAnywhere
	fromNowhere
)

// choose picks a leader. Among equals the replica list's order decides, never the length of a log.
func (d *draft) choose(tp protocol.TopicPartition, partition *protocol.PartitionImage, kind election) (int32, origin) {
	safe, from := partition.ISR, fromISR
	if len(safe) == 0 {
		safe, from = partition.ELR, fromELR
	}
	if kind == preferredElection && slices.Contains(safe, partition.Replicas[0]) && d.active(partition.Replicas[0]) {
		return partition.Replicas[0], from
	}
	if slices.Contains(safe, partition.Leader) && d.active(partition.Leader) {
		return partition.Leader, from
	}
	for _, id := range partition.Replicas {
		if slices.Contains(safe, id) && d.active(id) {
			return id, from
		}
	}
	if last := partition.LastKnownELR; len(safe) == 0 && len(last) == 1 && d.active(last[0]) {
		return last[0], fromLastKnown
	}
	if kind == uncleanElection || kind == usualElection && d.topicConfig(tp.Topic).UncleanLeaderElectionEnable {
		if index := slices.IndexFunc(partition.Replicas, d.active); index >= 0 {
			return partition.Replicas[index], fromAnywhere
		}
	}
	return protocol.NoBroker, fromNowhere
}

func (d *draft) wouldElect(tp protocol.TopicPartition, partition *protocol.PartitionImage, kind election) bool {
	leader, _ := d.choose(tp, partition, kind)
	return leader != partition.Leader
}

func (d *draft) electAll(kind election) {
	for tp, partition := range partitionsOf(d.image) {
		if d.wouldElect(tp, partition, kind) {
			d.change(tp, *partition, kind, fact.LeaderPreferred)
		}
	}
}

func (d *draft) electLeaders(request *protocol.ElectLeadersRequest) []protocol.AdminResult {
	elect := func(tp protocol.TopicPartition) protocol.AdminResult { return d.elect(tp, request.Unclean).about(tp) }
	if request.Partitions != nil {
		return each(request.Partitions, elect)
	}
	var results []protocol.AdminResult
	for tp := range partitionsOf(d.image) {
		if result := elect(tp); result.Error != protocol.ElectionNotNeeded {
			results = append(results, result)
		}
	}
	return results
}

func (d *draft) elect(tp protocol.TopicPartition, unclean bool) *refusal {
	kind, impossible := preferredElection, protocol.PreferredLeaderNotAvailable
	if unclean {
		kind, impossible = uncleanElection, protocol.EligibleLeadersNotAvailable
	}
	switch partition := d.image.Partition(tp); {
	case d.image.Topic(tp.Topic) == nil:
		return refuse(protocol.UnknownTopicOrPartition, "No such topic as %s", tp.Topic)
	case partition == nil:
		return refuse(protocol.UnknownTopicOrPartition, "No such partition as %s", tp)
	case unclean && partition.Leader != protocol.NoBroker, !unclean && partition.Leader == partition.Replicas[0]:
		return refusePlainly(protocol.ElectionNotNeeded)
	case !d.wouldElect(tp, partition, kind):
		return refusePlainly(impossible)
	default:
		d.change(tp, *partition, kind, fact.LeaderPreferred)
		return nil
	}
}
