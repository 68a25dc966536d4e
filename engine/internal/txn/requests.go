package txn

import (
	"math"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
)

// OnRequest implements coordinator.Coordinator.
func (c *Coordinator) OnRequest(ctx node.Context, host coordinator.Host, request node.Request) bool {
	var err protocol.Error
	switch body := request.Body.(type) {
	case *protocol.InitProducerIDRequest:
		err = c.initProducerID(ctx, host, request.Caller, body)
	case *protocol.AddPartitionsToTxnRequest:
		err = c.addPartitions(ctx, host, request.Caller, body)
	case *protocol.EndTxnRequest:
		err = c.endTransaction(ctx, host, request.Caller, body)
	default:
		return false
	}
	if err != protocol.None {
		ctx.Idle()
		refuse(ctx, request.Caller, err)
	}
	return true
}

func newProducerID(ctx node.Context) int64 {
	ctx.ProducerIDs++
	return ctx.ProducerIDs - 1
}

// initProducerID first aborts what the id's last holder left open, and has the caller come back for its epoch.
func (c *Coordinator) initProducerID(
	ctx node.Context, host coordinator.Host, caller node.Caller, request *protocol.InitProducerIDRequest,
) protocol.Error {
	id := request.TransactionalID
	if id == "" {
		ctx.Respond(caller, &protocol.TxnResponse{Producer: protocol.ProducerSession{ID: newProducerID(ctx)}})
		return protocol.None
	}
	partition, owned := c.owns(host, id)
	e := c.entries[id]
	switch {
	case request.Timeout > host.Settings().TransactionMaxTimeout || request.Timeout <= 0:
		return protocol.InvalidTransactionTimeout
	case !owned:
		return protocol.NotCoordinator
	case e == nil:
		e = &entry{id: id, logPartition: partition, Transaction: Transaction{Producer: nobody}}
	case e.safeAt != 0 || e.ending():
		return protocol.ConcurrentTransactions
	case e.State == Ongoing:
		c.end(ctx, host, e, fact.TransactionReplaced, node.Caller{})
		return protocol.ConcurrentTransactions
	}
	next := e.initialized(request.Timeout)
	if next.Producer.ID == nobody.ID || exhausted(next.Producer) {
		next.Producer = protocol.ProducerSession{ID: newProducerID(ctx)}
	}
	c.write(ctx, host, e, next, caller)
	return protocol.None
}

// exhausted leaves one epoch for the markers of the last transaction under this id.
func exhausted(session protocol.ProducerSession) bool { return session.Epoch >= math.MaxInt16-1 }

func (c *Coordinator) find(host coordinator.Host, id string) (*entry, protocol.Error) {
	if _, owned := c.owns(host, id); !owned {
		return nil, protocol.NotCoordinator
	}
	e := c.entries[id]
	if e == nil {
		return nil, "INVALID_PRODUCER_ID_MAPPING"
	}
	if e.safeAt != 0 {
		return nil, protocol.ConcurrentTransactions
	}
	return e, protocol.None
}

func (c *Coordinator) addPartitions(
	ctx node.Context, host coordinator.Host, caller node.Caller, request *protocol.AddPartitionsToTxnRequest,
) protocol.Error {
	e, err := c.find(host, request.TransactionalID)
	switch {
	case err != protocol.None:
		return err
	case request.Producer != e.Producer:
		// In Kafka a write adds its own partition, so a zombie hears this from the produce request.
		if request.Group == "" {
			return protocol.InvalidProducerEpoch
		}
		return protocol.ProducerFenced
	case e.ending():
		return protocol.ConcurrentTransactions
	}
	partitions := request.Partitions
	if request.Group != "" {
		number := partitioner.Coordinator(request.Group, host.Settings().OffsetsTopicNumPartitions)
		partitions = []protocol.TopicPartition{{Topic: protocol.OffsetsTopic, Partition: number}}
	}
	c.write(ctx, host, e, e.withPartitions(ctx.Now, partitions), caller)
	return protocol.None
}

func (c *Coordinator) endTransaction(
	ctx node.Context, host coordinator.Host, caller node.Caller, request *protocol.EndTxnRequest,
) protocol.Error {
	e, err := c.find(host, request.TransactionalID)
	switch {
	case err != protocol.None:
		return err
	case e.State != Ongoing && request.Producer == e.EndedBy && request.Commit == e.committing():
		ctx.Respond(caller, &protocol.TxnResponse{Producer: e.Producer})
	case request.Producer != e.Producer:
		return protocol.ProducerFenced
	case e.State != Ongoing:
		return protocol.InvalidTxnState
	case request.Commit:
		c.end(ctx, host, e, fact.TransactionCommitted, caller)
	default:
		c.end(ctx, host, e, fact.TransactionAborted, caller)
	}
	return protocol.None
}

// end decides a transaction's outcome. The producer is answered once that is replicated, before the markers.
func (c *Coordinator) end(ctx node.Context, host coordinator.Host, e *entry, cause fact.Cause, caller node.Caller) {
	ended := fact.Fact{
		Kind: fact.TransactionEnded, Cause: cause, Level: fact.Warning, Client: e.id,
		Count: int64(len(e.Partitions)), Duration: int64(e.Timeout),
	}
	by := nobody
	if caller.Call != 0 {
		by, ended.Level = e.Producer, fact.Notice
	}
	next := e.prepared(cause == fact.TransactionCommitted, by)
	if exhausted(next.Producer) {
		next.Producer = protocol.ProducerSession{ID: newProducerID(ctx)}
	}
	// An application that commits with every poll would fill the list.
	const toldCommits = 10
	if cause == fact.TransactionCommitted && next.Marker.Epoch > toldCommits {
		ended.Level = fact.Routine
	}
	if c.write(ctx, host, e, next, caller) {
		ctx.Report(ended)
	}
}
