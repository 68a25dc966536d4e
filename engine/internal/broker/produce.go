package broker

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/text"
)

// Produce: acks=0 gets no answer, acks=1 is answered after the leader's append, and acks=all once the high
// watermark has passed the batch. Below min.insync.replicas, acks=all is refused before anything is written.

// connection is a producer's socket while one of its requests waits for the ISR. Kafka reads the next request only
// after it has answered that one, so answers keep their order.
type connection struct {
	waiting node.Caller
	unread  []unreadProduce
}

type unreadProduce struct {
	caller  node.Caller
	request *protocol.ProduceRequest
}

func (b *Broker) receiveProduce(ctx node.Context, caller node.Caller, request *protocol.ProduceRequest) {
	if c := b.connections[caller.From]; c != nil {
		if ctx.Connected(c.waiting) {
			c.unread = append(c.unread, unreadProduce{caller, request})
			return
		}
		delete(b.connections, caller.From) // The producer gave up on that socket and has opened another.
	}
	if !b.produce(ctx, caller, request) {
		b.connections[caller.From] = &connection{waiting: caller}
	}
}

func (b *Broker) resumeConnection(ctx node.Context, producer node.ID) {
	c := b.connections[producer]
	for len(c.unread) > 0 {
		next := c.unread[0]
		c.unread = c.unread[1:]
		if ctx.Connected(next.caller) && !b.produce(ctx, next.caller, next.request) {
			c.waiting = next.caller
			return
		}
	}
	delete(b.connections, producer)
}

// produce appends the batches, and reports whether the request is done with.
func (b *Broker) produce(ctx node.Context, caller node.Caller, request *protocol.ProduceRequest) (done bool) {
	pending := &pendingProduce{caller: caller, results: make([]protocol.ProduceResult, len(request.Batches))}
	var facts node.Series
	for i, each := range request.Batches {
		tp := each.Partition
		r, appended := (*Replica)(nil), partlog.Refused(protocol.InvalidTopic)
		if !protocol.IsInternal(tp.Topic) {
			r, appended = b.append(ctx, tp, each.Batch, request.Acks == protocol.AcksAll, &facts)
		}
		pending.results[i] = appended.ProduceResult
		switch {
		case request.Acks == 0:
			b.noteUnacknowledged(ctx, request.Producer, tp, &appended)
			if appended.Error != protocol.None {
				ctx.HangUp(caller.From) // It is the only hint that such a producer gets.
			}
		case appended.Error != protocol.None:
			continue
		case appended.Batch == nil:
			facts.Report(ctx, tp, fact.Fact{
				Kind: fact.RepeatIgnored, Client: request.Producer, Broker: b.ID, From: appended.BaseOffset, To: appended.NextOffset - 1,
			})
		case each.Batch.ProducerID == record.NoProducerID:
			if first, doubled := ctx.Observer.StoredUnnumbered(each, writtenBy(request.Producer, tp, &appended)); doubled {
				facts.Report(ctx, tp, fact.Fact{
					Kind: fact.RecordsDoubled, Level: fact.Warning, Client: request.Producer, Broker: b.ID, Count: first.Len(),
					From: appended.BaseOffset, To: appended.NextOffset - 1, More: []text.Arg{text.N("first", first.From)},
				})
			}
		}
		if request.Acks == protocol.AcksAll {
			pending.await(r, i, appended.NextOffset)
		}
	}
	facts.Close(ctx)
	return b.answerOrHold(ctx, pending, request.Timeout)
}

func writtenBy(producer string, tp protocol.TopicPartition, appended *partlog.Appended) observer.Written {
	return observer.Written{
		Producer: producer, Partition: tp, Epoch: appended.LeaderEpoch,
		Range: observer.Range{From: appended.BaseOffset, To: appended.NextOffset},
	}
}

// noteUnacknowledged keeps score for acks=0, whose producer never learns what became of its records.
func (b *Broker) noteUnacknowledged(ctx node.Context, producer string, tp protocol.TopicPartition, appended *partlog.Appended) {
	if appended.Batch != nil {
		ctx.Observer.Acknowledged(writtenBy(producer, tp, appended))
		return
	}
	if r := b.Replica(tp); r != nil && r.toldDrop != appended.Error {
		r.toldDrop = appended.Error
		ctx.Report(fact.Fact{
			Kind: fact.WriteDropped, Level: fact.Warning, Client: producer, Broker: b.ID,
			Topic: tp.Topic, Partition: tp.Partition, Error: string(appended.Error),
		})
	}
}

// append is the one way into a leader's log. The replica is nil if this broker does not lead the partition.
func (b *Broker) append(ctx node.Context, tp protocol.TopicPartition, batch *record.Batch, needsMinISR bool, facts *node.Series) (
	*Replica, partlog.Appended,
) {
	r, err := b.leader(tp, anyEpoch)
	if err == protocol.None && needsMinISR && r.underMinISR() {
		err = protocol.NotEnoughReplicas
	}
	if err != protocol.None {
		return r, partlog.Refused(err)
	}
	appended := r.Log.Append(batch, ctx.Now)
	if appended.Batch == nil {
		return r, appended
	}
	ctx.Busy()
	if !protocol.IsInternal(tp.Topic) {
		ctx.Observer.Appended(tp, appended.Batch)
	}
	if appended.Roll != partlog.NotRolled {
		facts.Report(ctx, tp, r.rollFact(&appended))
	}
	b.recount(r)
	b.noteGrowth(r, appended.BaseOffset)
	b.raiseHighWatermark(ctx, r)
	return r, appended
}

// rollFact is a notice the first time that a partition rolls for a reason, and routine after that.
func (r *Replica) rollFact(appended *partlog.Appended) fact.Fact {
	config := &r.Log.Config
	rolled := fact.Fact{
		Kind: fact.SegmentRolled, Cause: fact.SegmentOld, Broker: r.Broker, From: appended.BaseOffset, To: appended.BaseOffset,
		Duration: int64(r.Log.RollAfter()), More: []text.Arg{text.N("bytes", config.SegmentBytes)},
	}
	if appended.Roll == partlog.RolledBySize {
		rolled.Cause = fact.SegmentFull
	} else if r.Log.RollAfter() < config.Segment {
		rolled.Cause = fact.SegmentCompactLag
	}
	if r.toldRoll == appended.Roll {
		rolled.Level = fact.Routine
	}
	r.toldRoll = appended.Roll
	return rolled
}
