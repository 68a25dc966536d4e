package broker

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

const markerTimeout = 30 * sim.Second

// writeTxnMarker ends a transaction in one partition. The marker takes an offset and is replicated like acks=all.
func (b *Broker) writeTxnMarker(ctx node.Context, caller node.Caller, request *protocol.WriteTxnMarkerRequest) {
	control, tp := record.AbortMarker, request.Partition
	if request.Commit {
		control = record.CommitMarker
	}
	marker := record.NewMarker(control, request.Producer.ID, request.Producer.Epoch, ctx.Now.Millis())
	r, appended := b.append(ctx, tp, marker, true, &node.Series{})
	if coordinator := b.coordinatorOf(tp.Topic); coordinator != nil && appended.Batch != nil {
		coordinator.OnMarker(ctx, b, tp.Partition, appended.Batch)
	}
	pending := &pendingProduce{caller: caller, results: []protocol.ProduceResult{appended.ProduceResult}}
	if appended.Error == protocol.None {
		pending.await(r, 0, appended.NextOffset)
	}
	b.answerOrHold(ctx, pending, markerTimeout)
}
