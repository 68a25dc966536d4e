package txn

import (
	"slices"

	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

const (
	markerTimeout    = 30 * sim.Second
	markerRetryPause = 250 * sim.Millisecond
)

// marker is a partition that still needs one, with the call under way for it.
type marker struct {
	partition protocol.TopicPartition
	call      node.CallID
}

func markerRetry(id string) node.Timer { return node.Timer{Kind: "transaction.markers", Name: id} }

func (c *Coordinator) startMarkers(ctx node.Context, host coordinator.Host, e *entry) {
	for _, partition := range e.Partitions {
		e.unmarked = append(e.unmarked, marker{partition: partition})
	}
	c.sendMarkers(ctx, host, e)
}

// sendMarkers asks each leader that has not been asked, and completes the transaction when none is left. A
// decided transaction is never given up: it is tried for as long as its partitions exist.
func (c *Coordinator) sendMarkers(ctx node.Context, host coordinator.Host, e *entry) {
	image := host.Image()
	e.unmarked = slices.DeleteFunc(e.unmarked, func(m marker) bool { return image.Partition(m.partition) == nil })
	again := false
	for i := range e.unmarked {
		next := &e.unmarked[i]
		switch leader := image.Leader(next.partition); {
		case next.call != 0:
		case leader == protocol.NoBroker:
			again = true
		default:
			next.call = ctx.Call(node.Broker(leader), &protocol.WriteTxnMarkerRequest{
				TransactionalID: e.id, Producer: e.Marker, Commit: e.committing(), Partition: next.partition,
			}, markerTimeout)
		}
	}
	if again || len(e.unmarked) == 0 && !c.write(ctx, host, e, e.completed(), node.Caller{}) {
		ctx.After(markerRetry(e.id), markerRetryPause)
	} else if len(e.unmarked) == 0 {
		ctx.Cancel(markerRetry(e.id))
	}
}

// OnReply implements coordinator.Coordinator.
func (c *Coordinator) OnReply(ctx node.Context, host coordinator.Host, reply node.Reply) bool {
	request, mine := reply.Request.(*protocol.WriteTxnMarkerRequest)
	if !mine {
		return false
	}
	e := c.entries[request.TransactionalID]
	if e == nil {
		return true
	}
	index := slices.IndexFunc(e.unmarked, func(m marker) bool { return m.call == reply.Call })
	response, answered := reply.Response.(*protocol.ProduceResponse)
	switch {
	case index < 0:
	case !answered || response.Results[0].Error.Retriable():
		e.unmarked[index].call = 0
		ctx.After(markerRetry(e.id), markerRetryPause)
	default:
		if e.unmarked = slices.Delete(e.unmarked, index, index+1); len(e.unmarked) == 0 {
			c.sendMarkers(ctx, host, e)
		}
	}
	return true
}
