package producer

import (
	"fmt"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

func (p *Producer) onProduceReply(ctx node.Context, request *protocol.ProduceRequest, reply node.Reply) {
	leader := p.inFlight.end(reply.Call)
	response, answered := reply.Response.(*protocol.ProduceResponse)
	for i, sent := range request.Batches {
		result := protocol.ProduceResult{Error: reply.Error}
		if answered {
			result = response.Results[i]
		}
		if !p.Running() {
			return
		}
		partition := sent.Partition.Partition
		// The batch is not there if it expired while in flight.
		if index := slices.IndexFunc(p.batches.queues[partition].batches, func(b pending) bool { return b.call == reply.Call }); index >= 0 {
			p.batches.queues[partition].batches[index].call = 0
			p.onResult(ctx, placed{partition: partition, index: index, leader: leader}, result)
		}
	}
}

// placed finds a batch in the accumulator, and says where it was sent.
type placed struct {
	partition int32
	index     int
	leader    int32
}

func (p *Producer) onResult(ctx node.Context, at placed, result protocol.ProduceResult) {
	q := &p.batches.queues[at.partition]
	sent := &q.batches[at.index]
	if result.Error.StaleMetadata() || result.Error == protocol.RequestTimedOut {
		p.Metadata.Refresh(ctx)
	}
	// A partition that does not know the producer takes any batch as its first, and then refuses the earlier ones.
	overtaken := result.Error == protocol.OutOfOrderSequenceNumber && sent.batch.BaseSequence < q.storedSequence
	switch err := result.Error; {
	case err == protocol.None:
		q.storedSequence = max(q.storedSequence, sent.batch.BaseSequence+sent.batch.Count)
		p.succeed(ctx, at, result)
	case err == protocol.MessageTooLarge && sent.batch.Count > 1:
		q.split(at.index)
	case p.Transactional() && (err == protocol.InvalidProducerEpoch || err == protocol.ProducerFenced):
		p.die(ctx, err.Exception(result.Message), fact.Fenced)
	case err == protocol.OutOfOrderSequenceNumber && !overtaken && (at.index > 0 || !p.Transactional()):
		// Behind an earlier batch that is being retried this mends itself. At the front the gap is for good.
		q.unsequence = q.unsequence || at.index == 0
		sent.retries, sent.retryAt = max(sent.retries, 1), ctx.Now
	case (err.Retriable() || overtaken) && sent.retries < p.Settings.Retries:
		sent.retryAt = ctx.Now.Add(p.Metadata.Backoff.Delay(sent.retries))
		sent.retries++
		sent.lastError = err
		p.Stats.Retries++
		p.tellRetry(ctx, at, sent)
	default:
		gone := p.batches.remove(at.partition, at.index)
		cause := fact.Refused
		if err.Retriable() {
			cause = fact.OutOfRetries
		}
		p.fail(ctx, trouble{
			count: int64(gone.batch.Count), batch: gone.batch, exception: err.Exception(result.Message), cause: cause,
			partition: at.partition, code: err,
		})
	}
	p.resequence(q)
}

func (p *Producer) succeed(ctx node.Context, at placed, result protocol.ProduceResult) {
	gone := p.batches.remove(at.partition, at.index)
	p.Stats.acknowledge(ctx.Now, gone.batch, ctx.Now.Sub(gone.createdAt), gone.handedAfter)
	if p.Settings.Acks == settings.AcksNone {
		return // The producer learns no offset, so the leader tells the observer.
	}
	stored := observer.Range{From: result.BaseOffset, To: result.BaseOffset + int64(gone.batch.Count)}
	lost := ctx.Observer.Acknowledged(observer.Written{
		Producer: p.Options.Name, Epoch: result.LeaderEpoch, Range: stored,
		Partition: protocol.TopicPartition{Topic: p.Options.Topic, Partition: at.partition},
	})
	told := fact.Fact{
		Kind: fact.Acknowledged, Level: fact.Routine, Partition: at.partition, Broker: at.leader,
		From: stored.From, To: stored.To - 1, Count: stored.Len(),
	}
	if lost > 0 {
		told.Cause, told.Level = fact.ByDeposedLeader, fact.Warning
		if !p.told.isFresh(ctx.Now, string(told.Cause)) {
			return
		}
	}
	p.report(ctx, told)
}

// split halves a batch that the broker found too large. The halves keep their sequence numbers.
func (q *queue) split(index int) {
	whole := q.batches[index]
	halves := [2]pending{whole, whole}
	halves[1].capacity, halves[1].handedAfter = 0, 0
	cursor, sequence := whole.batch.Cursor(), whole.batch.BaseSequence
	for i, count := range [2]int32{whole.batch.Count / 2, whole.batch.Count - whole.batch.Count/2} {
		var builder record.Builder
		for builder.Count() < count && cursor.Next() {
			builder.Append(&cursor.Record)
		}
		half := builder.Build()
		if half.ProducerID = whole.batch.ProducerID; half.ProducerID != record.NoProducerID {
			half.ProducerEpoch, half.Transactional, half.BaseSequence = whole.batch.ProducerEpoch, whole.batch.Transactional, sequence
		}
		halves[i].batch, sequence = half, sequence+count
	}
	q.batches = slices.Replace(q.batches, index, index+1, halves[:]...)
}

// expire fails the batches older than delivery.timeout.ms. One that was in flight may still be in the log.
func (p *Producer) expire(ctx node.Context) {
	for i := len(p.batches.active) - 1; i >= 0; i-- {
		partition := p.batches.active[i]
		q := &p.batches.queues[partition]
		for len(q.batches) > 0 && ctx.Now >= q.batches[0].createdAt.Add(p.Settings.DeliveryTimeout) {
			gone := p.batches.remove(partition, 0)
			if gone.call != 0 && gone.retries > 0 {
				ctx.Withdraw(gone.call) // A retry needs a new connection, which a cut never lets it make.
			}
			message := fmt.Sprintf("Expiring %d record(s) for %s-%d:%d ms has passed since batch creation",
				gone.batch.Count, p.Options.Topic, partition, ctx.Now.Sub(gone.createdAt)/sim.Millisecond)
			failure := trouble{
				count: int64(gone.batch.Count), batch: gone.batch, exception: protocol.RequestTimedOut.Exception(message), cause: fact.DeliveryTimedOut,
				partition: partition, waited: p.Settings.DeliveryTimeout, code: gone.lastError,
			}
			if p.batches.leader(partition) == protocol.NoBroker {
				failure.code = protocol.LeaderNotAvailable
			}
			p.fail(ctx, failure)
			p.resequence(q)
		}
	}
}
