package consumer

import (
	"cmp"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

type memberState uint8

const (
	outside memberState = iota
	joining
	syncing
	stable
)

// membership is the client's side of being in a group.
type membership struct {
	state  memberState
	topics []string
	id     string
	// generation is the member epoch under KIP-848.
	generation int32
	// lastID and lastGeneration outlive an eviction, so that the coordinator can refuse the transaction in hand.
	lastID         string
	lastGeneration int32
	mustJoin       bool
	reason         protocol.RejoinReason
	// lost says that the partitions are no longer this member's, which the next poll will find out.
	lost bool
	// prepared says that the commit before giving partitions up has been started.
	prepared     bool
	leaving      bool
	everAssigned bool
	// granted is an assignment that the next poll has to take up, if hasGrant.
	granted  []protocol.TopicPartition
	hasGrant bool

	call, heartbeatCall node.CallID

	// The classic protocol. joined waits for the next poll. owned is the last assignment, even once given up.
	joined          *protocol.JoinGroupResponse
	owned           []protocol.TopicPartition
	ownedGeneration int32
	// The leader remembers the group's topics and the partitions that it shared out.
	groupTopics    []string
	assignedFrom   []assignor.Topic
	awaitsMetadata bool
}

func (c *Consumer) speaksClassic() bool { return c.Settings.GroupProtocol == settings.ClassicProtocol }

func (c *Consumer) identity() protocol.Identity {
	if !c.Options.subscribes() {
		return protocol.Identity{Group: c.Group(), Generation: protocol.NoGeneration}
	}
	return protocol.Identity{
		Group: c.Group(), MemberID: c.member.id, InstanceID: c.Settings.GroupInstanceID, Generation: c.member.generation,
	}
}

func (c *Consumer) peer() protocol.Peer {
	return protocol.Peer{Name: c.displayName(), ClientID: c.Settings.ClientID}
}

func (c *Consumer) memberKind() fact.Cause {
	switch {
	case c.Settings.GroupInstanceID != "" && (c.member.state != outside || c.member.lastID != ""):
		return fact.AsStaticMember
	case c.member.state == outside:
		return ""
	default:
		return fact.AsDynamicMember
	}
}

// settled reports whether the consumer knows its partitions.
func (c *Consumer) settled() bool {
	return !c.Options.subscribes() || c.member.state == stable && !c.member.mustJoin && !c.member.hasGrant
}

// keepMembership is the group's part of poll. It reports whether poll may return records meanwhile.
func (c *Consumer) keepMembership(ctx node.Context) (mayRead bool) {
	if c.settled() {
		return true
	}
	if c.member.lost {
		c.member.lost = false
		c.assign(ctx, nil)
	}
	if c.speaksClassic() {
		return c.keepGeneration(ctx)
	}
	return c.keepEpoch(ctx)
}

// commitBeforeRevoking runs the auto-commit that comes before partitions are given up, and reports whether it is over.
func (c *Consumer) commitBeforeRevoking(ctx node.Context) (over bool) {
	if !c.member.prepared {
		c.member.prepared = true
		if c.CommitMode == CommitAuto && c.mayCommit() {
			c.startCommit(ctx, c.positions(), autoCommit)
		}
	}
	return !c.committer.active()
}

func (c *Consumer) askToRejoin(reason protocol.RejoinReason) {
	if m := &c.member; c.speaksClassic() && !m.mustJoin {
		m.mustJoin, m.reason = true, reason
	}
}

// dropOut forgets the generation. The application goes on with what it has in hand, and joins again in poll.
func (c *Consumer) dropOut(ctx node.Context, keepID bool) {
	m := &c.member
	ctx.Forget(m.call)
	ctx.Forget(m.heartbeatCall)
	ctx.Cancel(heartbeatTimer)
	if m.generation > 0 {
		m.lastID, m.lastGeneration = m.id, m.generation
	}
	m.state, m.generation, m.mustJoin, m.reason, m.lost = outside, protocol.NoGeneration, true, protocol.Invited, true
	m.call, m.heartbeatCall, m.joined, m.hasGrant, m.prepared = 0, 0, nil, false, false
	if !keepID {
		m.id = ""
	}
}

// leave tells the coordinator, unless the member is static: that one's place is kept until its session ends.
func (c *Consumer) leave(ctx node.Context) {
	m, static := &c.member, c.Settings.GroupInstanceID != ""
	c.markStopped(ctx, c.Assigned())
	var request protocol.Message
	switch identity := c.identity(); {
	case m.id == "" || !c.Coordinator.Known || static && c.speaksClassic():
	case c.speaksClassic():
		request = &protocol.LeaveGroupRequest{Identity: identity}
	default:
		if identity.Generation = protocol.LeaveEpoch; static {
			identity.Generation = protocol.StaticLeaveEpoch
		}
		request = &protocol.ConsumerGroupHeartbeatRequest{Identity: identity}
	}
	if request != nil {
		m.leaving = true
		ctx.Call(c.Coordinator.Address, request, c.Settings.RequestTimeout)
	}
	c.dropOut(ctx, !c.speaksClassic())
}

// onPollDeadline is the heartbeat thread noticing that the application has stalled.
func (c *Consumer) onPollDeadline(ctx node.Context) {
	c.report(ctx, fact.Fact{
		Kind: fact.PollTooLate, Cause: c.memberKind(), Level: fact.Warning, Duration: int64(c.Settings.MaxPollInterval),
	})
	c.leave(ctx)
}

func (c *Consumer) heartbeat(ctx node.Context) {
	m := &c.member
	switch {
	case !c.Coordinator.Known || m.heartbeatCall != 0 || m.state == outside:
	case !c.speaksClassic():
		c.sendEpochHeartbeat(ctx)
	case m.state != joining:
		m.heartbeatCall = ctx.Call(c.Coordinator.Address, &protocol.HeartbeatRequest{Identity: c.identity()},
			min(c.Settings.RequestTimeout, c.Settings.SessionTimeout))
	}
}

// refused ends a consumer that its group will not have.
func (c *Consumer) refused(ctx node.Context, err protocol.Error, message string) {
	var why fact.Fact
	switch err {
	case protocol.FencedInstanceID, protocol.UnreleasedInstanceID:
		why.Cause = fact.InstanceTaken
	case protocol.InconsistentGroupProtocol:
		why.Cause = fact.NoSharedAssignor
	case protocol.InvalidSessionTimeout:
		why.Cause = fact.SessionRefused
	default:
	}
	c.die(ctx, err.Exception(cmp.Or(message, err.Message())), why)
}
