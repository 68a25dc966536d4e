package broker

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
)

// DeleteRecords moves the log start, at most to the high watermark, and answers once every live replica has
// followed. A topic that is only compacted refuses.

type pendingDeletion struct {
	caller node.Caller
	// results hold, as LowWatermark, the offset that each partition's replicas have to reach.
	results []protocol.AdminResult
}

func (b *Broker) deleteRecords(ctx node.Context, caller node.Caller, request *protocol.DeleteRecordsRequest) {
	var facts node.Series
	results := make([]protocol.AdminResult, len(request.Partitions))
	for i, each := range request.Partitions {
		tp := each.Partition
		results[i] = protocol.AdminResult{Topic: tp.Topic, Partition: tp.Partition}
		r, offset, err := b.checkDeletion(each)
		if err != protocol.None {
			fail(&results[i], err)
			continue
		}
		b.afterRemoval(ctx, r, &facts, r.Log.AdvanceLogStart(offset, partlog.DeleteRecords, ctx.Now))
		b.tellFollowers(r, atOnce)
		results[i].LowWatermark = r.Log.LogStartOffset()
	}
	facts.Close(ctx)
	b.deletions = append(b.deletions, pendingDeletion{caller: caller, results: results})
	ctx.After(timer(deletionTimer, caller.Call), request.Timeout)
}

func (b *Broker) checkDeletion(wanted protocol.RecordsToDelete) (r *Replica, offset int64, err protocol.Error) {
	r, err = b.leader(wanted.Partition, anyEpoch)
	switch {
	case protocol.IsInternal(wanted.Partition.Topic):
		err = protocol.InvalidTopic
	case err != protocol.None:
	case r.Log.Config.Compact && !r.Log.Config.Delete:
		err = protocol.PolicyViolation
	case wanted.Before == protocol.HighWatermarkOffset:
		return r, r.HighWatermark(), protocol.None
	case wanted.Before < 0 || wanted.Before > r.HighWatermark():
		err = protocol.OffsetOutOfRange
	}
	return r, wanted.Before, err
}

func fail(result *protocol.AdminResult, err protocol.Error) {
	result.Error, result.Message, result.LowWatermark = err, err.Message(), -1
}

// finishDeletions answers the requests that are complete, and the one whose time is up.
func (b *Broker) finishDeletions(ctx node.Context, expired node.CallID) {
	b.deletions = slices.DeleteFunc(b.deletions, func(pending pendingDeletion) bool {
		for i := range pending.results {
			result := &pending.results[i]
			switch r, err := b.leader(protocol.TopicPartition{Topic: result.Topic, Partition: result.Partition}, anyEpoch); {
			case result.Error != protocol.None:
			case err != protocol.None:
				fail(result, err)
			case b.followersStartAt(r, result.LowWatermark):
			case pending.caller.Call == expired:
				fail(result, protocol.RequestTimedOut)
			default:
				return false
			}
		}
		ctx.Busy()
		ctx.Cancel(timer(deletionTimer, pending.caller.Call))
		ctx.Respond(pending.caller, &protocol.AdminResponse{Results: pending.results})
		return true
	})
}

func (b *Broker) followersStartAt(r *Replica, offset int64) bool {
	return !slices.ContainsFunc(r.Followers, func(p Progress) bool {
		return p.logStartOffset < offset && !b.image.Broker(p.Broker).Fenced
	})
}
