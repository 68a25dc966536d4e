package controller

import (
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// place spreads new partitions over the brokers. It starts at a random one and moves on by one for each partition,
// so leaders are even; after each full round it shuffles, so that a broker's followers vary. Fenced brokers are used
// last, and those that are shutting down not at all.
func (d *draft) place(topic string, partitions, replicationFactor int) ([][]int32, *refusal) {
	var active, fenced []int32
	for _, broker := range d.image.Brokers {
		if broker.Active() {
			active = append(active, broker.ID)
		} else if broker.Fenced {
			fenced = append(fenced, broker.ID)
		}
	}
	if len(active) == 0 {
		return nil, refuse(protocol.InvalidReplicationFactor, "All brokers are currently fenced, or have all their log directories cordoned.")
	}
	if usable := len(active) + len(fenced); replicationFactor > usable {
		return nil, refuse(protocol.InvalidReplicationFactor, "The target replication factor of %d cannot be reached because only "+
			"%d broker(s) are registered or some brokers have all their log directories cordoned.", replicationFactor, usable)
	}
	if refused := d.checkRoom(topic, int64(partitions), int64(partitions)*int64(replicationFactor)); refused != nil {
		return nil, refused
	}
	seed := d.ctx.Random("placement "+topic, 0)
	start := int(seed % uint64(len(active)))
	assignment := make([][]int32, partitions)
	for partition := range assignment {
		if partition > 0 && partition%len(active) == 0 {
			shuffle(active, sim.Draw(seed, "round", int64(partition)))
		}
		assignment[partition] = slices.Concat(rotated(active, start+partition), rotated(fenced, partition))[:replicationFactor:replicationFactor]
	}
	return assignment, nil
}

func rotated(brokers []int32, by int) []int32 {
	by %= max(len(brokers), 1)
	return slices.Concat(brokers[by:], brokers[:by])
}

func shuffle(brokers []int32, seed uint64) {
	for i := len(brokers) - 1; i > 0; i-- {
		j := sim.Draw(seed, "shuffle", int64(i)) % uint64(i+1)
		brokers[i], brokers[j] = brokers[j], brokers[i]
	}
}

// checkAssignment vets the replicas that a user chose for new partitions, which are numbered from first.
func (d *draft) checkAssignment(topic string, assignment [][]int32, first, replicationFactor int) *refusal {
	for i, replicas := range assignment {
		if refused := d.checkReplicas(replicas, replicationFactor); refused != nil {
			return refused
		}
		if !slices.ContainsFunc(replicas, d.active) {
			return refuse(protocol.InvalidReplicaAssignment,
				"All brokers specified in the manual partition assignment for partition %d are fenced or in controlled shutdown.", first+i)
		}
	}
	return d.checkRoom(topic, int64(len(assignment)), int64(len(assignment))*int64(replicationFactor))
}

func (d *draft) checkReplicas(replicas []int32, replicationFactor int) *refusal {
	const includes = "The manual partition assignment includes "
	if len(replicas) == 0 {
		return refuse(protocol.InvalidReplicaAssignment, includes+"an empty replica list.")
	}
	sorted := slices.Sorted(slices.Values(replicas))
	for i, id := range sorted {
		if d.image.Broker(id) == nil {
			return refuse(protocol.InvalidReplicaAssignment, includes+"broker %d, but no such broker is registered.", id)
		}
		if i > 0 && sorted[i-1] == id {
			return refuse(protocol.InvalidReplicaAssignment, includes+"the broker %d more than once.", id)
		}
	}
	if len(replicas) != replicationFactor {
		return refuse(protocol.InvalidReplicaAssignment, includes+"a partition with %d replica(s), but this is not consistent "+
			"with previous partitions, which have %d replica(s).", len(replicas), replicationFactor)
	}
	return nil
}

// newPartitions start with every running replica in sync, led by the first of them.
func (d *draft) newPartitions(assignment [][]int32) []protocol.PartitionImage {
	partitions := make([]protocol.PartitionImage, len(assignment))
	for i, replicas := range assignment {
		isr := slices.DeleteFunc(slices.Clone(replicas), func(id int32) bool { return !d.active(id) })
		partitions[i] = protocol.PartitionImage{Leader: isr[0], Replicas: replicas, ISR: isr}
	}
	return partitions
}
