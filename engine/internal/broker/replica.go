package broker

import (
	"iter"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Role is what a replica believes it is. A broker that is cut off can go on believing that it leads.
type Role uint8

// The roles.
const (
	// Offline is the role of a replica whose broker is down or has no metadata yet.
	Offline Role = iota
	Follower
	Leader
)

// Replica is one broker's copy of a partition. Others only read it.
type Replica struct {
	Broker int32
	Log    partlog.Log
	// topic is the metadata that the replica last applied. The broker's image holds the same.
	topic *protocol.TopicImage `sim:"transient"`
	role
}

// role is what a replica keeps only in memory.
type role struct {
	Role Role
	// Followers is what a leader knows of the other replicas, in the replica list's order.
	Followers []Progress

	// leaderEpoch is the one that it leads in, and epochStartOffset where its log ended when that began.
	leaderEpoch      int32
	epochStartOffset int64
	// proposal is the ISR that the controller has been asked for and has not yet answered.
	proposal *protocol.ISRChange
	// heldForJoiner is set while the high watermark waits for a follower outside the ISR.
	heldForJoiner bool
	waiters       []waiter
	// watchers are the consumers, in order, that may have a fetch waiting here.
	watchers []node.ID
	// countedRecords and countedMemory are the replica's share of the broker's totals.
	countedRecords, countedMemory int64
	// toldRoll and toldDrop keep what repeats out of the list of facts.
	toldRoll partlog.Roll
	toldDrop protocol.Error
}

// State is the partition as this replica last heard of it.
func (r *Replica) State() *protocol.PartitionImage {
	return &r.topic.Partitions[r.Log.Partition.Partition]
}

// HighWatermark is the offset below which consumers may read. A follower's trails its leader's.
func (r *Replica) HighWatermark() int64 { return r.Log.HighWatermark() }

// LastStableOffset is the limit for read_committed consumers.
func (r *Replica) LastStableOffset() int64 { return r.Log.LastStableOffset() }

// MinISR is min.insync.replicas as it takes effect.
func (r *Replica) MinISR() int { return r.State().MinISR(r.Log.Config.MinInsyncReplicas) }

func (r *Replica) underMinISR() bool { return len(r.State().ISR) < r.MinISR() }

func (r *Replica) readLimit(readCommitted bool) int64 {
	if readCommitted {
		return r.Log.LastStableOffset()
	}
	return r.Log.HighWatermark()
}

// hostedTopic holds a topic's replicas by partition number, with nil for those that are elsewhere.
type hostedTopic struct {
	id       string
	replicas []*Replica
}

func (t *hostedTopic) replica(partition int32) *Replica {
	if t == nil || partition < 0 || int(partition) >= len(t.replicas) {
		return nil
	}
	return t.replicas[partition]
}

// Replica returns nil if the broker holds no copy of the partition. It also works while the broker is down.
func (b *Broker) Replica(tp protocol.TopicPartition) *Replica {
	return b.topics[tp.Topic].replica(tp.Partition)
}

// Replicas yields all that the broker holds, by topic and then by number.
func (b *Broker) Replicas() iter.Seq[*Replica] {
	return func(yield func(*Replica) bool) {
		for _, name := range sim.Keys(b.topics) {
			for _, replica := range b.topics[name].replicas {
				if replica != nil && !yield(replica) {
					return
				}
			}
		}
	}
}

// anyEpoch skips the check of a caller's leader epoch.
const anyEpoch = -1

// leader finds the replica that can serve a request, or the error to answer with.
func (b *Broker) leader(tp protocol.TopicPartition, callersEpoch int32) (*Replica, protocol.Error) {
	replica := b.Replica(tp)
	switch {
	case replica == nil && b.image.Partition(tp) == nil:
		return nil, protocol.UnknownTopicOrPartition
	case replica == nil:
		return nil, protocol.NotLeaderOrFollower
	case callersEpoch != anyEpoch && callersEpoch < replica.State().LeaderEpoch:
		return nil, protocol.FencedLeaderEpoch
	case callersEpoch > replica.State().LeaderEpoch:
		return nil, protocol.UnknownLeaderEpoch
	case replica.Role != Leader:
		return nil, protocol.NotLeaderOrFollower
	default:
		return replica, protocol.None
	}
}

// recount brings the broker's totals up to date with a replica's log and role.
func (b *Broker) recount(r *Replica) {
	var records, memory int64
	if r.Role == Leader {
		memory = r.Log.MemoryBytes()
		if !protocol.IsInternal(r.Log.Partition.Topic) {
			records = r.Log.Records()
		}
	}
	b.storedRecords += records - r.countedRecords
	b.storedMemory += memory - r.countedMemory
	r.countedRecords, r.countedMemory = records, memory
}
