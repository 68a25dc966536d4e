package txn

import (
	"iter"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Coordinator holds the transactional ids of the transaction log's partitions that its broker leads.
type Coordinator struct {
	loaded  map[int32]bool
	entries map[string]*entry
}

var _ coordinator.Coordinator = (*Coordinator)(nil)

type entry struct {
	Transaction
	id           string
	logPartition int32
	// safeAt is the high watermark that makes the last change safe; 0 once it is. Until then requests are told to
	// come back, and the caller who caused the change waits.
	safeAt  int64
	waiting node.Caller
	// unmarked are the partitions that still need a marker.
	unmarked []marker
}

var timeoutCheck = node.Timer{Kind: "transaction.timeouts"}

// Start implements coordinator.Coordinator.
func (c *Coordinator) Start(ctx node.Context, host coordinator.Host) {
	c.loaded, c.entries = map[int32]bool{}, map[string]*entry{}
	interval := host.Settings().TransactionAbortCheckInterval
	ctx.Check(timeoutCheck, interval, interval)
}

func logPartition(number int32) protocol.TopicPartition {
	return protocol.TopicPartition{Topic: protocol.TransactionsTopic, Partition: number}
}

// owns finds the id's partition of the transaction log, if this broker leads it.
func (c *Coordinator) owns(host coordinator.Host, id string) (partition int32, owned bool) {
	topic := host.Image().Topic(protocol.TransactionsTopic)
	if topic == nil {
		return 0, false
	}
	partition = partitioner.Coordinator(id, len(topic.Partitions))
	return partition, c.loaded[partition]
}

// write appends a change, and answers the caller when it is safe.
func (c *Coordinator) write(ctx node.Context, host coordinator.Host, e *entry, next Transaction, caller node.Caller) bool {
	var builder record.Builder
	builder.Append(&record.Record{Timestamp: ctx.Now.Millis(), Key: record.Of(e.id), Value: record.Of(next.encode())})
	end, err := host.AppendAsLeader(ctx, logPartition(e.logPartition), builder.Build())
	if err != protocol.None {
		refuse(ctx, caller, protocol.CoordinatorNotAvailable)
		return false
	}
	ctx.Busy()
	e.Transaction, e.safeAt, e.waiting = next, end, caller
	c.entries[e.id] = e
	c.release(ctx, host, e)
	return true
}

func refuse(ctx node.Context, caller node.Caller, err protocol.Error) {
	ctx.Respond(caller, &protocol.TxnResponse{Error: err})
}

// release goes on from a change once it is replicated.
func (c *Coordinator) release(ctx node.Context, host coordinator.Host, e *entry) {
	if e.safeAt == 0 || host.HighWatermark(logPartition(e.logPartition)) < e.safeAt {
		return
	}
	ctx.Respond(e.waiting, &protocol.TxnResponse{Producer: e.Producer})
	e.safeAt, e.waiting = 0, node.Caller{}
	if e.ending() {
		c.startMarkers(ctx, host, e)
	}
}

// OnHighWatermark implements coordinator.Coordinator.
func (c *Coordinator) OnHighWatermark(ctx node.Context, host coordinator.Host, partition int32) {
	for _, id := range sim.Keys(c.entries) {
		if e := c.entries[id]; e.logPartition == partition {
			c.release(ctx, host, e)
		}
	}
}

// Load implements coordinator.Coordinator. A transaction that was being ended is ended again.
func (c *Coordinator) Load(ctx node.Context, host coordinator.Host, partition int32, log iter.Seq[*record.Batch]) {
	c.loaded[partition] = true
	for batch := range log {
		for cursor := batch.Cursor(); cursor.Next(); {
			if stored, err := decode(cursor.Value.Text); err == nil {
				id := cursor.Key.Text
				c.entries[id] = &entry{Transaction: stored, id: id, logPartition: partition, safeAt: cursor.Offset + 1}
			}
		}
	}
	c.OnHighWatermark(ctx, host, partition)
}

// Unload implements coordinator.Coordinator.
func (c *Coordinator) Unload(ctx node.Context, _ coordinator.Host, partition int32) {
	delete(c.loaded, partition)
	for _, id := range sim.Keys(c.entries) {
		if e := c.entries[id]; e.logPartition == partition {
			refuse(ctx, e.waiting, protocol.NotCoordinator)
			ctx.Cancel(markerRetry(id))
			for _, sent := range e.unmarked {
				ctx.Forget(sent.call)
			}
			delete(c.entries, id)
		}
	}
}

// OnTimer implements coordinator.Coordinator.
func (c *Coordinator) OnTimer(ctx node.Context, host coordinator.Host, timer node.Timer) bool {
	switch timer {
	case timeoutCheck:
		ctx.Idle()
		for _, id := range sim.Keys(c.entries) {
			if e := c.entries[id]; e.safeAt == 0 && e.timesOutAt() < ctx.Now {
				c.end(ctx, host, e, fact.TransactionTimedOut, node.Caller{})
			}
		}
	case markerRetry(timer.Name):
		c.sendMarkers(ctx, host, c.entries[timer.Name])
	default:
		return false
	}
	return true
}

// QuietUntil implements coordinator.Coordinator.
func (c *Coordinator) QuietUntil(coordinator.Host) sim.Time {
	until := sim.Never
	for _, e := range c.entries {
		until = min(until, e.timesOutAt())
	}
	return until
}

// OnMarker implements coordinator.Coordinator. No transaction writes to the transaction log.
func (c *Coordinator) OnMarker(node.Context, coordinator.Host, int32, *record.Batch) {}

// OnImage implements coordinator.Coordinator. Markers look their leader up at each try.
func (c *Coordinator) OnImage(node.Context, coordinator.Host, *protocol.Image) {}
