package protocol

import "kafkasandbox/engine/internal/sim"

// ProducerSession is a producer id with the epoch that fences its earlier holders.
type ProducerSession struct {
	ID    int64
	Epoch int16
}

// InitProducerIDRequest goes to the transaction coordinator, or to any broker when TransactionalID is empty.
type InitProducerIDRequest struct {
	sim.Frozen
	TransactionalID string
	Timeout         sim.Duration
}

// AddPartitionsToTxnRequest tells the coordinator that a transaction will write to these partitions, or
// to the partition of the offsets topic that holds Group.
type AddPartitionsToTxnRequest struct {
	sim.Frozen
	TransactionalID string
	Producer        ProducerSession
	Partitions      []TopicPartition
	Group           string
}

// EndTxnRequest commits or aborts.
type EndTxnRequest struct {
	sim.Frozen
	TransactionalID string
	Producer        ProducerSession
	Commit          bool
}

// TxnResponse answers the three requests above. Producer is the session to use from now on.
type TxnResponse struct {
	sim.Frozen
	Error    Error
	Producer ProducerSession
}

// WriteTxnMarkerRequest asks a leader to append a commit or abort marker. It is answered with a ProduceResponse of
// one result once the ISR has it.
type WriteTxnMarkerRequest struct {
	sim.Frozen
	TransactionalID string
	Producer        ProducerSession
	Commit          bool
	Partition       TopicPartition
}

// TxnOffsetCommitRequest writes a group's offsets inside a transaction. They count once its commit marker follows.
// It is answered with a TxnResponse.
type TxnOffsetCommitRequest struct {
	sim.Frozen
	Producer ProducerSession
	Offsets  TxnOffsets
}

// TxnOffsets are the positions of a group member, with what lets the coordinator refuse a zombie.
type TxnOffsets struct {
	Group      string
	MemberID   string
	InstanceID string
	Generation int32
	Offsets    []PartitionOffset
}

// PartitionOffset is the next record to read, with the leader epoch of the one before it (or -1).
type PartitionOffset struct {
	Partition   TopicPartition
	Offset      int64
	LeaderEpoch int32
}
