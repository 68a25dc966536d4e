package consumer

import (
	"slices"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// joinGrace is how much longer than the rebalance timeout a client waits for its join to be answered.
const joinGrace = 5 * sim.Second

// keepGeneration takes the next steps of a classic rebalance. An eager member gives everything up before it joins;
// a cooperative one reads on, and gives up afterwards only what has to move.
func (c *Consumer) keepGeneration(ctx node.Context) (mayRead bool) {
	m := &c.member
	if m.hasGrant && !c.takeUpAssignment(ctx) {
		return false
	}
	if m.joined != nil {
		c.sync(ctx)
	}
	if !m.mustJoin || m.call != 0 || m.joined != nil || c.Metadata.Image == nil {
		return true
	}
	if !c.commitBeforeRevoking(ctx) {
		return false
	}
	if !c.Settings.Cooperative() {
		c.assign(ctx, nil)
	}
	if c.Coordinator.Known {
		c.join(ctx)
	}
	return true
}

func (c *Consumer) join(ctx node.Context) {
	m := &c.member
	request := &protocol.JoinGroupRequest{
		Identity: c.identity(), Peer: c.peer(), Reason: m.reason,
		SessionTimeout: c.Settings.SessionTimeout, RebalanceTimeout: c.Settings.MaxPollInterval,
		Subscription: protocol.Subscription{Topics: m.topics, Owned: c.Assigned(), OwnedGeneration: m.ownedGeneration},
	}
	for _, strategy := range c.Settings.PartitionAssignmentStrategy {
		request.Protocols = append(request.Protocols, strategy.String())
		if strategy == assignor.Sticky {
			request.Subscription.Remembered = m.owned
		}
	}
	m.state, m.mustJoin, m.groupTopics = joining, false, nil
	ctx.Cancel(heartbeatTimer)
	m.call = ctx.Call(c.Coordinator.Address, request, max(c.Settings.RequestTimeout, c.Settings.MaxPollInterval+joinGrace))
}

func (c *Consumer) onJoin(ctx node.Context, reply node.Reply) {
	m := &c.member
	m.call = 0
	response, answered := reply.Response.(*protocol.JoinGroupResponse)
	switch {
	case !answered:
		c.onRebalanceError(ctx, reply.From, reply.Error)
	case response.Error == protocol.MemberIDRequired:
		m.id, m.mustJoin = response.MemberID, true
	case response.Error != protocol.None:
		c.onRebalanceError(ctx, reply.From, response.Error)
	default:
		c.Coordinator.Answered()
		m.state, m.id, m.generation, m.joined = syncing, response.MemberID, response.Generation, response
		ctx.Beat(heartbeatTimer, c.Settings.HeartbeatInterval)
		// A leader first learns about the topics that only others follow.
		for _, topic := range topicsOf(response.Members) {
			if c.Metadata.Image.Topic(topic) == nil && !slices.Contains(m.topics, topic) {
				m.awaitsMetadata = true
				c.Metadata.Refresh(ctx)
			}
		}
	}
}

func (c *Consumer) onRebalanceError(ctx node.Context, from node.ID, err protocol.Error) {
	switch {
	case c.coordinatorFailed(ctx, from, err), err == protocol.RebalanceInProgress:
		c.askToRejoin(protocol.Invited)
	case err == protocol.UnknownMemberID || err == protocol.IllegalGeneration:
		c.dropOut(ctx, err == protocol.IllegalGeneration)
	default:
		c.refused(ctx, err, "")
	}
}

func topicsOf(members []protocol.JoinedMember) []string {
	topics := map[string]bool{}
	for _, member := range members {
		for _, topic := range member.Subscription.Topics {
			topics[topic] = true
		}
	}
	return sim.Keys(topics)
}

func (c *Consumer) sync(ctx node.Context) {
	m := &c.member
	if m.awaitsMetadata || !c.Coordinator.Known {
		return
	}
	request := &protocol.SyncGroupRequest{Identity: c.identity()}
	if m.joined.Leader == m.id {
		m.groupTopics = topicsOf(m.joined.Members)
		m.assignedFrom = assignor.TopicsIn(c.Metadata.Image, m.groupTopics)
		if !m.joined.SkipAssignment {
			request.Assignments = c.shareOut(m.joined)
		}
	}
	m.joined, m.call = nil, ctx.Call(c.Coordinator.Address, request, c.Settings.RequestTimeout)
}

// shareOut is the leader running the assignor that the group has voted for.
func (c *Consumer) shareOut(joined *protocol.JoinGroupResponse) []protocol.MemberAssignment {
	strategies := c.Settings.PartitionAssignmentStrategy
	strategy := strategies[slices.IndexFunc(strategies, func(s assignor.Strategy) bool { return s.String() == joined.Protocol })]
	members := make([]assignor.Member, len(joined.Members))
	for i, member := range joined.Members {
		subscription := &member.Subscription
		members[i] = assignor.Member{
			ID: member.MemberID, InstanceID: member.InstanceID,
			Topics: subscription.Topics, Owned: subscription.Owned, Generation: subscription.OwnedGeneration,
		}
		if strategy == assignor.Sticky {
			members[i].Owned = subscription.Remembered
		}
	}
	shares := make([]protocol.MemberAssignment, len(members))
	for i, partitions := range strategy.Assign(members, c.member.assignedFrom) {
		shares[i] = protocol.MemberAssignment{MemberID: members[i].ID, Partitions: partitions}
	}
	return shares
}

func (c *Consumer) onSync(ctx node.Context, reply node.Reply) {
	m := &c.member
	m.call = 0
	response, answered := reply.Response.(*protocol.SyncGroupResponse)
	switch {
	case !answered:
		c.onRebalanceError(ctx, reply.From, reply.Error)
	case response.Error != protocol.None:
		c.onRebalanceError(ctx, reply.From, response.Error)
	default:
		m.state, m.granted, m.hasGrant, m.prepared = stable, response.Partitions, true, false
	}
}

// takeUpAssignment reports whether the rebalance is over for this member.
func (c *Consumer) takeUpAssignment(ctx node.Context) bool {
	m := &c.member
	granted := protocol.Sorted(m.granted)
	revokes := len(protocol.Without(c.Assigned(), granted)) > 0
	// The Java client commits only before it joins, so what it reads during the first round can be read twice.
	if revokes && c.Settings.Client == settings.Librdkafka && !c.commitBeforeRevoking(ctx) {
		return false
	}
	m.owned, m.ownedGeneration, m.hasGrant, m.prepared = m.granted, m.generation, false, false
	c.acceptGrant(ctx, granted)
	if !c.Settings.AutoCommitInBackground {
		c.committer.nextAuto = ctx.Now.Add(c.Settings.AutoCommitInterval)
	}
	if revokes {
		c.askToRejoin(protocol.RevokedPartitions)
	}
	return true
}

func (c *Consumer) onHeartbeat(ctx node.Context, request *protocol.HeartbeatRequest, reply node.Reply) (news bool) {
	m, err := &c.member, reply.Error
	m.heartbeatCall = 0
	if response, answered := reply.Response.(*protocol.GroupResponse); answered {
		err = response.Error
	}
	ctx.Idle()
	switch {
	case c.coordinatorFailed(ctx, reply.From, err), err == protocol.None:
		return false
	case request.Identity != c.identity() || m.state == joining:
		return false
	case err == protocol.RebalanceInProgress && (m.mustJoin || m.state != stable):
		return false
	default:
		c.onRebalanceError(ctx, reply.From, err)
		return true
	}
}
