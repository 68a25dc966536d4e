package consumer

import (
	"fmt"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

// A new partition starts at the group's committed offset. Only without one, or when the position turns out not to
// be in the log, does auto.offset.reset have a say.

// theCoordinator stands in the list of resting brokers for whichever one coordinates the group.
const theCoordinator = protocol.NoBroker

func (c *Consumer) resetCause() fact.Cause {
	switch c.Settings.AutoOffsetReset {
	case settings.ResetEarliest:
		return fact.FromEarliest
	case settings.ResetByDuration:
		return fact.FromDuration
	default:
		return fact.FromLatest
	}
}

func (c *Consumer) resetTimestamp(ctx node.Context, p *partition) int64 {
	cause := p.origin
	if cause == fact.FromOutOfRange {
		cause = c.resetCause()
	}
	switch cause {
	case fact.FromEarliest:
		return protocol.EarliestTimestamp
	case fact.FromDuration:
		return max(ctx.Now.Millis()-c.Settings.ResetDuration.Millis(), 0)
	default:
		return protocol.LatestTimestamp
	}
}

// lookUpPositions sends one request for each need and each broker that can meet it.
func (c *Consumer) lookUpPositions(ctx node.Context) {
	for i := range c.partitions {
		first := &c.partitions[i]
		broker, ready := c.lookupTarget(first)
		if !ready {
			continue
		}
		var alike []*partition
		for j := i; j < len(c.partitions); j++ {
			p := &c.partitions[j]
			if target, ready := c.lookupTarget(p); ready && target == broker && p.need == first.need {
				alike = append(alike, p)
			}
		}
		address := c.Coordinator.Address
		if broker != theCoordinator {
			address = c.Metadata.Address(broker)
		}
		call := ctx.Call(address, c.lookupRequest(ctx, alike), c.Settings.RequestTimeout)
		for _, p := range alike {
			p.lookup = call
		}
	}
}

func (c *Consumer) lookupTarget(p *partition) (broker int32, ready bool) {
	switch {
	case p.need == needsNothing || p.lookup != 0:
		return 0, false
	case p.need == needsCommitted:
		return theCoordinator, c.Coordinator.Known && !c.fetcher.rests(theCoordinator)
	default:
		return p.leader, p.leader != protocol.NoBroker && !c.fetcher.rests(p.leader)
	}
}

func (c *Consumer) lookupRequest(ctx node.Context, partitions []*partition) protocol.Message {
	switch partitions[0].need {
	case needsCommitted:
		request := &protocol.OffsetFetchRequest{Group: c.Group(), RequireStable: true}
		for _, p := range partitions {
			request.Partitions = append(request.Partitions, p.TopicPartition)
		}
		return request
	case needsReset:
		request := &protocol.ListOffsetsRequest{ReadCommitted: c.Settings.ReadCommitted}
		for _, p := range partitions {
			request.Partitions = append(request.Partitions,
				protocol.OffsetQuery{Partition: p.TopicPartition, Timestamp: c.resetTimestamp(ctx, p)})
		}
		return request
	default:
		request := &protocol.OffsetForLeaderEpochRequest{}
		for _, p := range partitions {
			request.Partitions = append(request.Partitions, protocol.EpochQuery{Partition: p.TopicPartition, LeaderEpoch: p.epoch})
		}
		return request
	}
}

// awaiting lists the partitions that still wait for this call, and frees them for another.
func (c *Consumer) awaiting(call node.CallID) []*partition {
	var waiting []*partition
	for i := range c.partitions {
		if p := &c.partitions[i]; p.lookup == call {
			p.lookup, waiting = 0, append(waiting, p)
		}
	}
	return waiting
}

func (c *Consumer) onCommittedOffsets(ctx node.Context, reply node.Reply) (news bool) {
	waiting, err := c.awaiting(reply.Call), reply.Error
	response, answered := reply.Response.(*protocol.OffsetFetchResponse)
	if answered {
		err = response.Error
	}
	if c.coordinatorFailed(ctx, reply.From, err); err != protocol.None {
		ctx.Idle()
		c.rest(ctx, theCoordinator)
		return false
	}
	var resumed []*partition
	var lacking []protocol.TopicPartition
	for _, p := range waiting {
		index, _ := slices.BinarySearchFunc(response.Offsets, p.TopicPartition,
			func(offset protocol.PartitionOffset, tp protocol.TopicPartition) int {
				return offset.Partition.Compare(tp)
			})
		committed := response.Offsets[index]
		if p.committed = committed.Offset; p.committed == protocol.NoOffset {
			p.need, lacking = needsReset, append(lacking, p.TopicPartition)
			continue
		}
		c.moveTo(ctx, p, committed.Offset, committed.LeaderEpoch, fact.FromCommitted)
		resumed = append(resumed, p)
	}
	c.reportStart(ctx, resumed)
	if len(lacking) > 0 && c.Settings.AutoOffsetReset == settings.ResetNone {
		c.dieWithoutOffset(ctx, lacking)
	}
	return true
}

func (c *Consumer) dieWithoutOffset(ctx node.Context, partitions []protocol.TopicPartition) {
	c.die(ctx, protocol.Exception{
		Name:    "NoOffsetForPartitionException",
		Message: "Undefined offset with no reset policy for partitions: [" + protocol.ListPartitions(partitions) + "]",
	}, fact.Fact{Cause: fact.NoValidOffset})
}

// onOffsets takes a leader's answer to a reset or a validation.
func (c *Consumer) onOffsets(ctx node.Context, reply node.Reply) (news bool) {
	waiting := c.awaiting(reply.Call)
	response, answered := reply.Response.(*protocol.OffsetsResponse)
	var started []*partition
	for _, p := range waiting {
		found := protocol.FoundOffset{Error: reply.Error}
		if answered {
			index, _ := slices.BinarySearchFunc(response.Partitions, p.TopicPartition,
				func(found protocol.FoundOffset, tp protocol.TopicPartition) int { return found.Partition.Compare(tp) })
			found = response.Partitions[index]
		}
		switch {
		case !c.Running():
		case found.Error != protocol.None:
			c.onLeaderError(ctx, p.leader)
		case p.need == needsValidation:
			c.validate(ctx, p, found)
			news = true
		case c.Settings.AutoOffsetReset == settings.ResetNone && c.Options.Console == nil:
			c.dieWithoutOffset(ctx, []protocol.TopicPartition{p.TopicPartition}) // It has no group, and nobody has called seek.
		case found.Offset < 0:
			c.rest(ctx, p.leader) // No record is recent enough yet for by_duration.
		case p.origin == fact.FromOutOfRange:
			c.reportJump(ctx, p, p.strayed, found.Offset, fact.FromOutOfRange)
			c.moveTo(ctx, p, found.Offset, noEpoch, fact.FromOutOfRange)
			news = true
		default:
			c.moveTo(ctx, p, found.Offset, noEpoch, p.origin)
			started, news = append(started, p), true
		}
	}
	c.reportStart(ctx, started)
	if !news && len(waiting) > 0 {
		ctx.Idle()
	}
	return news || len(waiting) == 0
}

// validate compares the position with where its epoch ends on the new leader.
func (c *Consumer) validate(ctx node.Context, p *partition, end protocol.FoundOffset) {
	switch {
	case end.Offset < 0:
		c.onOutOfRange(ctx, p)
	case end.Offset >= p.position:
		p.need = needsNothing
	case c.Settings.AutoOffsetReset == settings.ResetNone:
		c.die(ctx, protocol.Exception{
			Name: "LogTruncationException", Message: fmt.Sprintf("Truncated partitions detected with divergent offsets {%s=%d}", p, end.Offset),
		}, fact.Fact{Cause: fact.NoValidOffset})
	default:
		c.reportJump(ctx, p, p.position, end.Offset, fact.FromTruncation)
		c.moveTo(ctx, p, end.Offset, end.LeaderEpoch, fact.FromTruncation)
		p.need = needsNothing
	}
	c.fetcher.outdate()
}

func (c *Consumer) onOutOfRange(ctx node.Context, p *partition) {
	if c.Settings.AutoOffsetReset == settings.ResetNone {
		message := fmt.Sprintf("Fetch position %d is out of range for partition %s", p.position, p)
		c.die(ctx, protocol.OffsetOutOfRange.Exception(message), fact.Fact{Cause: fact.NoValidOffset})
		return
	}
	p.need, p.origin, p.strayed, p.position, p.epoch = needsReset, fact.FromOutOfRange, p.position, protocol.NoOffset, noEpoch
}
