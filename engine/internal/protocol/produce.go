package protocol

import (
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// AcksAll waits for the whole ISR.
const AcksAll = -1

// ProduceRequest carries at most one batch for each partition. With Acks 0 it gets no response.
type ProduceRequest struct {
	sim.Frozen
	// Producer is the sender's name in the sandbox. It is for facts and the observer; no decision depends on it.
	Producer string
	Acks     int16
	Timeout  sim.Duration
	Batches  []ProduceBatch
}

// ProduceBatch is a batch and where it goes.
type ProduceBatch struct {
	Partition TopicPartition
	Batch     *record.Batch
	// Number counts the producer's batches, and none below OldestUnsettled will come to this partition again. Only
	// the observer reads them.
	Number, OldestUnsettled int64
}

// RecordBytes makes the request take time on the wire.
func (r *ProduceRequest) RecordBytes() (bytes int) {
	for _, each := range r.Batches {
		bytes += int(each.Batch.Size)
	}
	return bytes
}

// ProduceResponse has one result for each batch, in the request's order.
type ProduceResponse struct {
	sim.Frozen
	Results []ProduceResult
}

// ProduceResult says where a batch landed or why it did not.
type ProduceResult struct {
	Error   Error
	Message string
	// BaseOffset and LeaderEpoch are those of the stored batch, which for a recognised repeat is the first copy.
	BaseOffset  int64
	LeaderEpoch int32
}
