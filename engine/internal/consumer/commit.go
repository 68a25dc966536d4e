package consumer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

type commitKind uint8

const (
	noCommit commitKind = iota
	// autoCommit and lastCommit fail in silence; syncCommit throws.
	autoCommit
	lastCommit
	syncCommit
)

// committer holds the one commit that is under way.
type committer struct {
	kind    commitKind
	offsets []protocol.PartitionOffset
	call    node.CallID
	// deadline is when a synchronous commit gives up.
	deadline sim.Time
	nextAuto sim.Time
}

func (m *committer) active() bool { return m.kind != noCommit }

// mayCommit is false when the client knows by itself that it has no generation to commit in.
func (c *Consumer) mayCommit() bool { return !c.Options.subscribes() || c.member.state == stable }

func (c *Consumer) startCommit(ctx node.Context, offsets []protocol.PartitionOffset, kind commitKind) {
	c.dropCommit(ctx)
	if len(offsets) > 0 {
		c.committer.kind, c.committer.offsets = kind, offsets
	}
}

func (c *Consumer) dropCommit(ctx node.Context) {
	m := &c.committer
	ctx.Forget(m.call)
	m.kind, m.offsets, m.call = noCommit, nil, 0
}

func (c *Consumer) sendCommit(ctx node.Context) {
	m := &c.committer
	if !m.active() || m.call != 0 || !c.Coordinator.Known || c.fetcher.rests(theCoordinator) {
		return
	}
	m.call = ctx.Call(c.Coordinator.Address, &protocol.OffsetCommitRequest{
		Identity: c.identity(), Name: c.displayName(), Automatic: m.kind != syncCommit, Offsets: m.offsets,
	}, c.Settings.RequestTimeout)
}

// commitAndWait is commitSync().
func (c *Consumer) commitAndWait(ctx node.Context, offsets []protocol.PartitionOffset, waiting stage) {
	c.app.stage, c.committer.deadline = waiting, ctx.Now.Add(c.Settings.DefaultAPITimeout)
	c.startCommit(ctx, offsets, syncCommit)
}

func (c *Consumer) awaitCommit(ctx node.Context) (over bool) {
	switch m := &c.committer; {
	case m.kind != syncCommit:
	case ctx.Now >= m.deadline:
		c.commitFailed(ctx, protocol.RequestTimedOut)
	case m.call != 0 || c.mayCommit():
		return false
	case c.member.state == outside:
		c.commitFailed(ctx, protocol.UnknownMemberID)
	default:
		c.commitFailed(ctx, protocol.RebalanceInProgress)
	}
	if c.app.stage == committingBefore {
		c.startWork(ctx)
	} else {
		c.backToPoll(ctx)
	}
	return true
}

func (c *Consumer) onCommit(ctx node.Context, request *protocol.OffsetCommitRequest, reply node.Reply) {
	c.committer.call = 0
	err := reply.Error
	if response, answered := reply.Response.(*protocol.OffsetChangeResponse); answered {
		if err = response.Error; len(response.Refused) > 0 && c.committer.kind == syncCommit {
			err = response.Refused[0].Error
		}
	}
	switch {
	case c.coordinatorFailed(ctx, reply.From, err):
		// It is sent again once the coordinator has been found.
	case err == protocol.None:
		c.noteCommitted(request.Offsets)
		c.dropCommit(ctx)
	case err == protocol.FencedInstanceID:
		c.refused(ctx, err, "")
	case err == protocol.UnknownTopicOrPartition, err == protocol.StaleMemberEpoch && request.Identity != c.identity():
		c.rest(ctx, theCoordinator)
	default:
		c.commitFailed(ctx, err)
		if c.Options.subscribes() && c.speaksClassic() && request.Identity == c.identity() && c.member.state == stable {
			c.onRebalanceError(ctx, reply.From, err)
		}
	}
}

func (c *Consumer) noteCommitted(offsets []protocol.PartitionOffset) {
	for _, offset := range offsets {
		if p := c.partition(offset.Partition); p != nil {
			p.committed = offset.Offset
		}
	}
}

// commitFailed ends the commit. The application notes the exception of a synchronous one, and goes on.
func (c *Consumer) commitFailed(ctx node.Context, err protocol.Error) {
	kind, offsets := c.committer.kind, c.committer.offsets
	c.dropCommit(ctx)
	if kind != syncCommit {
		if !c.Options.subscribes() {
			c.noteCommitted(offsets) // The group has members. Trying the same offsets again would be refused again.
		}
		return
	}
	failure := fact.Fact{Kind: fact.CommitFailed, Level: fact.Warning}
	switch err {
	case protocol.RequestTimedOut:
		c.Error = err.Exception("Timeout expired before successfully committing offsets")
		failure.Cause, failure.Duration = fact.CommitUnheard, int64(c.Settings.DefaultAPITimeout)
	case protocol.RebalanceInProgress:
		c.Error, failure.Cause = err.Exception("The group is rebalancing"), fact.DuringRebalance
	default:
		c.Error = protocol.Exception{Name: "CommitFailedException", Message: "The consumer is not an active member of the group"}
		failure.Cause = fact.NoLongerMember
	}
	if c.app.stage == committingByHand {
		c.app.errand.outcome = c.Error
	}
	failure.Error = c.Error.Name
	c.report(ctx, failure)
}

// autoCommit commits the positions when the interval has passed. The Java client looks at the clock only inside
// poll, before it returns records; librdkafka has a timer.
//
// Positions that have not moved are left out, and no timer is set when none has: an idle consumer stays idle.
func (c *Consumer) autoCommit(ctx node.Context) {
	m, background := &c.committer, c.Settings.AutoCommitInBackground
	if c.CommitMode != CommitAuto || ctx.Now < m.nextAuto || c.app.stage >= committingLast || !background && !c.inPoll() {
		return
	}
	interval := max(c.Settings.AutoCommitInterval, sim.Millisecond)
	if background || c.app.polledAt <= m.nextAuto {
		turn := (ctx.Now - 1).NextOnGrid(m.nextAuto, interval)
		if m.nextAuto = turn; turn > ctx.Now {
			return
		}
	}
	m.nextAuto = ctx.Now.Add(interval)
	if !m.active() && c.mayCommit() {
		unmoved := func(offset protocol.PartitionOffset) bool {
			return offset.Offset == c.partition(offset.Partition).committed
		}
		c.startCommit(ctx, slices.DeleteFunc(c.positions(), unmoved), autoCommit)
	}
}

func (c *Consumer) hasUncommitted() bool {
	for i := range c.partitions {
		p := &c.partitions[i]
		if offset := c.committable(p); offset != protocol.NoOffset && offset != p.committed {
			return true
		}
	}
	return false
}

// NextAutoCommit is when positions that have moved are committed by the clock, or sim.Never. A Java consumer that is
// outside poll has no such time: it commits when it comes back.
func (c *Consumer) NextAutoCommit() sim.Time {
	if c.CommitMode != CommitAuto || !c.Running() || !c.Settings.AutoCommitInBackground && !c.inPoll() ||
		c.committer.active() || !c.mayCommit() || !c.hasUncommitted() {
		return sim.Never
	}
	return c.committer.nextAuto
}
