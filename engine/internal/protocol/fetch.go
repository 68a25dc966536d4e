package protocol

import (
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// FetchRequest is a consumer's long poll on one broker.
type FetchRequest struct {
	sim.Frozen
	MinBytes, MaxBytes, PartitionMaxBytes int32
	// The broker holds the request until MinBytes are there or the next of Since + k×MaxWait. The consumer moves
	// Since only when something changed, which keeps empty fetches on a grid.
	MaxWait       sim.Duration
	Since         sim.Time
	ReadCommitted bool
	Partitions    []FetchPartition
}

// FetchPartition is where to read from.
type FetchPartition struct {
	Partition TopicPartition
	Offset    int64
	// CurrentLeaderEpoch is the epoch in the consumer's metadata, or -1 to skip the check.
	CurrentLeaderEpoch int32
}

// FetchResponse lists only the partitions that have batches or an error, so an idle fetch is empty.
type FetchResponse struct {
	sim.Frozen
	Partitions []FetchedPartition
}

// FetchedPartition holds whole batches: the first may begin before the offset asked for.
type FetchedPartition struct {
	Partition      TopicPartition
	Error          Error
	FetchOffset    int64
	HighWatermark  int64
	LastStable     int64
	LogStartOffset int64
	Batches        []*record.Batch
	// Aborted lists, for read_committed, the aborted transactions that overlap the batches.
	Aborted []AbortedTransaction
}

// AbortedTransaction covers one producer's batches from FirstOffset up to its marker at LastOffset.
type AbortedTransaction struct {
	ProducerID              int64
	FirstOffset, LastOffset int64
}

// RecordBytes makes the response take time on the wire.
func (r *FetchResponse) RecordBytes() (bytes int) {
	for i := range r.Partitions {
		for _, batch := range r.Partitions[i].Batches {
			bytes += int(batch.Size)
		}
	}
	return bytes
}

// Special timestamps of a ListOffsetsRequest.
const (
	LatestTimestamp   int64 = -1
	EarliestTimestamp int64 = -2
	MaxTimestamp      int64 = -3
)

// ListOffsetsRequest asks leaders which offset belongs to a time.
type ListOffsetsRequest struct {
	sim.Frozen
	ReadCommitted bool
	Partitions    []OffsetQuery
}

// OffsetQuery is a record timestamp or a special one.
type OffsetQuery struct {
	Partition TopicPartition
	Timestamp int64
}

// OffsetForLeaderEpochRequest asks a new leader where an epoch ended, which reveals truncation.
type OffsetForLeaderEpochRequest struct {
	sim.Frozen
	Partitions []EpochQuery
}

// EpochQuery is the epoch of the last batch that a reader saw.
type EpochQuery struct {
	Partition   TopicPartition
	LeaderEpoch int32
}

// OffsetsResponse answers either request, in its order.
type OffsetsResponse struct {
	sim.Frozen
	Partitions []FoundOffset
}

// FoundOffset has Offset -1 when nothing matches.
type FoundOffset struct {
	Partition   TopicPartition
	Error       Error
	Offset      int64
	LeaderEpoch int32
}
