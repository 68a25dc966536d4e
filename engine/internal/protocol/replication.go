package protocol

import (
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// EpochStart is the first offset that a leader epoch wrote or will write.
type EpochStart struct {
	Epoch       int32
	StartOffset int64
}

// ReplicaFetchRequest is a follower's long poll on a leader. It is incremental: the leader remembers each position
// until it has answered for that partition, so a fetch names only the partitions of the last response and new ones.
type ReplicaFetchRequest struct {
	sim.Frozen
	BrokerEpoch       int64
	MaxWait           sim.Duration
	PartitionMaxBytes int
	Positions         []ReplicaPosition
}

// ReplicaPosition is how far a follower has got. It is the only way in which a leader learns that.
type ReplicaPosition struct {
	Partition          TopicPartition
	TopicID            string
	CurrentLeaderEpoch int32
	// LastEpoch is the newest leader epoch in the follower's log, or -1.
	LastEpoch                                   int32
	LogStartOffset, HighWatermark, LogEndOffset int64
}

// ReplicaFetchResponse lists only the partitions with news.
type ReplicaFetchResponse struct {
	sim.Frozen
	Partitions []ReplicatedPartition
}

// ReplicatedPartition answers one position.
type ReplicatedPartition struct {
	Partition          TopicPartition
	TopicID            string
	CurrentLeaderEpoch int32
	FetchOffset        int64
	Error              Error
	// Diverged is set when the follower has records that the leader lacks. It holds the latest epoch that the two
	// may share, and where that ended on the leader.
	Diverged *EpochEnd

	LogStartOffset, HighWatermark, LogEndOffset int64
	Batches                                     []*record.Batch
	Epochs                                      []EpochStart
}

// EpochEnd is the offset after the last that a leader epoch wrote.
type EpochEnd struct {
	Epoch     int32
	EndOffset int64
}

// RecordBytes makes the response take time on the wire.
func (r *ReplicaFetchResponse) RecordBytes() (bytes int) {
	for i := range r.Partitions {
		for _, batch := range r.Partitions[i].Batches {
			bytes += int(batch.Size)
		}
	}
	return bytes
}

// DuplicateBrokerRegistration refuses a broker whose previous process still has a session.
const DuplicateBrokerRegistration Error = "DUPLICATE_BROKER_REGISTRATION"

// BrokerRegistrationRequest is the first thing that a broker process says to the controller.
type BrokerRegistrationRequest struct {
	sim.Frozen
	Broker BrokerImage
	// Incarnation differs between the processes of one broker.
	Incarnation int64
	// CleanEpoch is the broker epoch of a previous process that shut down cleanly, or -1.
	CleanEpoch int64
}

// BrokerHeartbeatRequest keeps a broker's session alive.
type BrokerHeartbeatRequest struct {
	sim.Frozen
	BrokerEpoch  int64
	ImageVersion int64
	WantShutDown bool
}

// AlterPartitionRequest is a leader asking the controller for new ISRs. The image in the response tells the outcome.
type AlterPartitionRequest struct {
	sim.Frozen
	Changes []ISRChange
}

// ISRChange holds only while the partition is still at PartitionEpoch.
type ISRChange struct {
	Partition      TopicPartition
	TopicID        string
	PartitionEpoch int32
	ISR            []int32
	// Joiner is the follower that is added, with the broker epoch under which it caught up; or NoBroker.
	Joiner      int32
	JoinerEpoch int64
}

// ControllerResponse answers the three requests above.
type ControllerResponse struct {
	sim.Frozen
	Error Error
	// Image is nil in answer to a heartbeat from a broker that has the latest.
	Image          *Image
	ShouldShutDown bool
}

// ImageUpdate carries new metadata from the controller to a broker.
type ImageUpdate struct {
	sim.Frozen
	Image *Image
}

// AutoCreateTopicRequest is a broker asking for a topic that a client has named. It gets no response.
type AutoCreateTopicRequest struct {
	sim.Frozen
	Topic NewTopic
}

// Active reports whether a broker may lead or join an ISR. One that has not registered, which is nil, may not.
func (b *BrokerImage) Active() bool { return b != nil && !b.Fenced && !b.ShuttingDown }

// MinISR is min.insync.replicas as it takes effect: never more than the number of replicas.
func (p *PartitionImage) MinISR(configured int) int { return min(configured, len(p.Replicas)) }
