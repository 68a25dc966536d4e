package producer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// inFlight lists the produce requests that have no reply yet.
type inFlight []flyingRequest

type flyingRequest struct {
	call   node.CallID
	broker int32
}

func (f inFlight) to(broker int32) (count int) {
	for _, request := range f {
		if request.broker == broker {
			count++
		}
	}
	return count
}

// end forgets a request and returns the broker that it went to.
func (f *inFlight) end(call node.CallID) int32 {
	index := slices.IndexFunc(*f, func(request flyingRequest) bool { return request.call == call })
	broker := (*f)[index].broker
	*f = slices.Delete(*f, index, index+1)
	return broker
}

// drain sends a request to each leader that has a batch due, as long as there is room in flight. It returns when
// the next batch falls due or expires.
func (p *Producer) drain(ctx node.Context) sim.Time {
	for {
		wake, exhausted := sim.Never, p.BlockedOn() == OnMemory
		var space [8]int32
		ready := space[:0]
		for _, partition := range p.batches.active {
			q := &p.batches.queues[partition]
			wake = min(wake, q.batches[0].createdAt.Add(p.Settings.DeliveryTimeout))
			leader, index := p.batches.leader(partition), p.sendable(partition)
			if index < 0 || p.inFlight.to(leader) >= p.Settings.MaxInFlight {
				continue
			}
			if due := p.due(q, index, exhausted); due > ctx.Now {
				wake = min(wake, due)
			} else if !slices.Contains(ready, leader) {
				ready = append(ready, leader)
			}
		}
		if len(ready) == 0 {
			return wake
		}
		for _, leader := range ready {
			p.sendRequest(ctx, leader)
		}
	}
}

// sendable is the index of the partition's batch that may go next, or -1.
func (p *Producer) sendable(partition int32) int {
	q := &p.batches.queues[partition]
	index := q.next()
	switch {
	case index < 0, p.batches.leader(partition) == protocol.NoBroker:
		return -1
	case !p.Settings.EnableIdempotence:
		if index > 0 && p.Settings.MaxInFlight == 1 {
			return -1 // One at a time must hold across a change of leader too.
		}
		return index
	case !p.session.known, q.unsequence, !p.Txn.admits(p.Transactional(), partition):
		return -1
	case index > 0 && q.batches[index].retries > 0, index >= p.Settings.MaxInFlight:
		return -1 // A retry goes only once all before it are settled, which keeps the sequence in order.
	default:
		return index
	}
}

// due is when a batch stops waiting: at once if it is full or something needs it gone, else after linger.ms.
func (p *Producer) due(q *queue, index int, exhausted bool) sim.Time {
	next := &q.batches[index]
	switch {
	case next.retries > 0:
		return next.retryAt
	case next.batch != nil, !q.hasUnfinished(), exhausted, next.number <= p.batches.hurried:
		return 0
	default:
		// Even with no linger the sender runs after the application, so records of one instant share a batch.
		return next.createdAt.Add(max(p.Settings.Linger, sim.Microsecond))
	}
}

// sendRequest takes one batch of every partition that the broker leads, due or not.
func (p *Producer) sendRequest(ctx node.Context, leader int32) {
	request := &protocol.ProduceRequest{Producer: p.Options.Name, Acks: int16(p.Settings.Acks), Timeout: p.Settings.RequestTimeout}
	var space [8]*pending
	taken, bytes, active := space[:0], 0, p.batches.active
	for i := range active {
		// The start moves round so that a size limit starves no partition.
		partition := active[(i+int(p.Stats.Requests%int64(len(active))))%len(active)]
		if p.batches.leader(partition) != leader {
			continue
		}
		q, index := &p.batches.queues[partition], p.sendable(partition)
		if index < 0 || q.batches[index].retryAt > ctx.Now {
			continue
		}
		next := &q.batches[index]
		if next.batch == nil {
			q.seal()
		}
		if bytes += int(next.batch.Size); bytes > p.Settings.MaxRequestSize && len(taken) > 0 {
			break
		}
		p.stamp(q, next)
		taken = append(taken, next)
		tp := protocol.TopicPartition{Topic: p.Options.Topic, Partition: partition}
		request.Batches = append(request.Batches, protocol.ProduceBatch{
			Partition: tp, Batch: next.batch, Number: int64(next.number), OldestUnsettled: int64(q.batches[0].number),
		})
		p.fly(ctx, partition, next.batch)
	}
	p.Stats.Requests++
	p.Stats.Batches += int64(len(taken))
	send := ctx.Call
	if p.Settings.Acks == settings.AcksNone {
		send = ctx.Write
	}
	call := send(p.Metadata.Address(leader), request, p.Settings.RequestTimeout)
	p.inFlight = append(p.inFlight, flyingRequest{call: call, broker: leader})
	for _, sent := range taken {
		sent.call = call
	}
}

func (p *Producer) fly(ctx node.Context, partition int32, batch *record.Batch) {
	first := batch.Cursor()
	first.Next()
	ctx.Fly(fact.Flight{
		Client: p.Options.Name, Topic: p.Options.Topic, Partition: partition, Count: batch.Count,
		Key: first.Key.Text, HasKey: first.Key.Present,
	})
}
