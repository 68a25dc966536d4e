package broker

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// pendingProduce is a write that waits for the ISRs of its partitions. Whatever the answer, its records stay.
type pendingProduce struct {
	caller  node.Caller
	results []protocol.ProduceResult
	// awaited are the partitions that it has waited for, and remaining counts those still to answer.
	awaited   []protocol.TopicPartition
	remaining int
}

// waiter is one batch of a pendingProduce.
type waiter struct {
	call       node.CallID
	result     int
	nextOffset int64
}

func (p *pendingProduce) await(r *Replica, result int, nextOffset int64) {
	if r.Log.HighWatermark() < nextOffset {
		r.waiters = append(r.waiters, waiter{call: p.caller.Call, result: result, nextOffset: nextOffset})
		p.awaited = append(p.awaited, r.Log.Partition)
		p.remaining++
	}
}

func (b *Broker) answerOrHold(ctx node.Context, pending *pendingProduce, timeout sim.Duration) (answered bool) {
	if pending.remaining == 0 {
		ctx.Respond(pending.caller, &protocol.ProduceResponse{Results: pending.results})
		return true
	}
	b.produces[pending.caller.Call] = pending
	ctx.After(timer(produceTimer, pending.caller.Call), timeout)
	return false
}

// releaseWaiters answers for the batches that the high watermark has passed, or for all if the replica has stopped
// leading.
func (b *Broker) releaseWaiters(ctx node.Context, r *Replica) {
	r.waiters = slices.DeleteFunc(r.waiters, func(w waiter) bool {
		switch {
		case r.Role != Leader:
			b.release(ctx, w, protocol.NotLeaderOrFollower)
		case r.Log.HighWatermark() < w.nextOffset:
			return false
		case r.underMinISR():
			b.release(ctx, w, protocol.NotEnoughReplicasAfterAppend)
		default:
			b.release(ctx, w, protocol.None)
		}
		return true
	})
}

func (b *Broker) expireProduce(ctx node.Context, call node.CallID) {
	for _, tp := range b.produces[call].awaited {
		if r := b.Replica(tp); r != nil {
			r.waiters = slices.DeleteFunc(r.waiters, func(w waiter) bool {
				if w.call == call {
					b.release(ctx, w, protocol.RequestTimedOut)
				}
				return w.call == call
			})
		}
	}
}

func (b *Broker) release(ctx node.Context, w waiter, err protocol.Error) {
	pending := b.produces[w.call]
	if err != protocol.None {
		pending.results[w.result] = partlog.Refused(err).ProduceResult
	}
	if pending.remaining--; pending.remaining > 0 {
		return
	}
	delete(b.produces, w.call)
	ctx.Cancel(timer(produceTimer, w.call))
	ctx.Respond(pending.caller, &protocol.ProduceResponse{Results: pending.results})
	if c := b.connections[pending.caller.From]; c != nil && c.waiting == pending.caller {
		b.agenda.freed = append(b.agenda.freed, pending.caller.From)
	}
}
