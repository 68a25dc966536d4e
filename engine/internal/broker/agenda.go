package broker

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// agenda is the work that an event leaves for its end, so that one request for many partitions wakes each waiter
// once and no handler runs inside another. It is empty between events.
type agenda struct {
	// advanced are the partitions whose high watermark or leader has changed.
	advanced []protocol.TopicPartition
	// freed are the producers whose connection can take its next request.
	freed []node.ID
	// followers have something to be told at once, and leaders are due a fetch.
	followers, leaders []int32
	proposals          []protocol.ISRChange
}

func appendOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// advance notes that a replica has news for those who wait on it.
func (b *Broker) advance(ctx node.Context, r *Replica) {
	ctx.Busy()
	b.agenda.advanced = append(b.agenda.advanced, r.Log.Partition)
}

func (b *Broker) finishEvent(ctx node.Context) {
	agenda := &b.agenda
	// Each kind of work can add to either list.
	for advanced, freed := 0, 0; advanced < len(agenda.advanced) || freed < len(agenda.freed); {
		if advanced < len(agenda.advanced) {
			b.wakeWaiters(ctx, agenda.advanced[advanced])
			advanced++
		} else {
			b.resumeConnection(ctx, agenda.freed[freed])
			freed++
		}
	}
	for _, follower := range agenda.followers {
		b.answerFollower(ctx, follower)
	}
	for _, leader := range agenda.leaders {
		b.fetchFrom(ctx, leader)
	}
	if len(agenda.proposals) > 0 {
		ctx.Call(node.Controller, &protocol.AlterPartitionRequest{Changes: agenda.proposals}, controllerTimeout)
	}
	if len(b.deletions) > 0 {
		b.finishDeletions(ctx, 0)
	}
	agenda.advanced, agenda.freed = agenda.advanced[:0], agenda.freed[:0]
	agenda.followers, agenda.leaders, agenda.proposals = agenda.followers[:0], agenda.leaders[:0], nil
}

func (b *Broker) wakeWaiters(ctx node.Context, tp protocol.TopicPartition) {
	replica := b.Replica(tp)
	if replica == nil {
		return
	}
	b.releaseWaiters(ctx, replica)
	b.wakeWatchers(ctx, replica)
	if coordinator := b.coordinatorOf(tp.Topic); coordinator != nil && replica.Role == Leader {
		coordinator.OnHighWatermark(ctx, b, tp.Partition)
	}
}
