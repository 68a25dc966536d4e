package group

import (
	"slices"

	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// turn is one event in the life of one group. The state machines change the group and list records and replies;
// finish writes the records and holds the replies back until the write is safe. A turn is never stored.
type turn struct {
	node.Context
	host        coordinator.Host
	coordinator *Coordinator
	partition   int32
	// group is nil while no such group exists.
	group *group

	records record.Builder
	replies []heldReply
	// readsLog makes the replies wait for earlier writes too, because they reveal them.
	readsLog bool
}

// shard is one partition of the offsets topic.
type shard struct {
	// written is the offset after the latest write.
	written int64
	held    []heldReply
}

type heldReply struct {
	caller   node.Caller
	response protocol.Message
	// until is the high watermark that frees the reply.
	until    int64
	deadline sim.Time
}

func offsetsPartition(partition int32) protocol.TopicPartition {
	return protocol.TopicPartition{Topic: protocol.OffsetsTopic, Partition: partition}
}

func (t *turn) reply(caller node.Caller, response protocol.Message) {
	t.replies = append(t.replies, heldReply{caller: caller, response: response})
}

// append writes a batch and returns its first offset.
func (t *turn) append(batch *record.Batch) (baseOffset int64, err protocol.Error) {
	t.Busy()
	count := int64(batch.Count)
	next, err := t.host.AppendAsLeader(t.Context, offsetsPartition(t.partition), batch)
	switch err {
	case protocol.None:
		t.coordinator.shards[t.partition].written, t.readsLog = next, true
		return next - count, protocol.None
	case protocol.NotLeaderOrFollower:
		return 0, protocol.NotCoordinator
	case protocol.InvalidProducerEpoch:
		return 0, err // A fenced producer must stop, not look for another coordinator.
	default:
		return 0, protocol.CoordinatorNotAvailable
	}
}

// flush writes the records listed so far.
func (t *turn) flush() protocol.Error {
	if t.records.Count() == 0 {
		return protocol.None
	}
	_, err := t.append(t.records.Build())
	return err
}

func (t *turn) finish() {
	err := t.saveMembership()
	shard := t.coordinator.shards[t.partition]
	waits := t.readsLog && t.host.HighWatermark(offsetsPartition(t.partition)) < shard.written
	for _, reply := range t.replies {
		switch {
		case err != protocol.None:
			t.Respond(reply.caller, refusal(reply.response, err))
		case waits:
			t.Busy()
			reply.until, reply.deadline = shard.written, t.Now.Add(t.host.Settings().OffsetsCommitTimeout)
			if shard.held = append(shard.held, reply); len(shard.held) == 1 {
				t.At(node.Timer{Kind: writeTimer, Number: int64(t.partition)}, reply.deadline)
			}
		default:
			t.Respond(reply.caller, reply.response)
		}
	}
}

// OnHighWatermark sends the replies whose writes are now safe.
func (c *Coordinator) OnHighWatermark(ctx node.Context, host coordinator.Host, partition int32) {
	c.release(ctx, host, partition)
}

func (c *Coordinator) release(ctx node.Context, host coordinator.Host, partition int32) {
	shard := c.shards[partition]
	if shard == nil || len(shard.held) == 0 {
		return
	}
	highWatermark := host.HighWatermark(offsetsPartition(partition))
	shard.held = slices.DeleteFunc(shard.held, func(reply heldReply) bool {
		switch {
		case reply.until <= highWatermark:
			ctx.Respond(reply.caller, reply.response)
		case reply.deadline <= ctx.Now:
			ctx.Respond(reply.caller, refusal(reply.response, protocol.CoordinatorNotAvailable))
		default:
			return false
		}
		ctx.Busy()
		return true
	})
	if timer := (node.Timer{Kind: writeTimer, Number: int64(partition)}); len(shard.held) == 0 {
		ctx.Cancel(timer)
	} else {
		ctx.At(timer, shard.held[0].deadline)
	}
}
