package consumer

import (
	"encoding/base64"
	"encoding/binary"
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// Under KIP-848 the heartbeats do the joining, and bring each new assignment. Poll takes it up, and the next
// heartbeat, sent at once, confirms it.

func (c *Consumer) keepEpoch(ctx node.Context) (mayRead bool) {
	m := &c.member
	if m.mustJoin && !m.leaving && c.Metadata.Image != nil {
		if m.id == "" {
			m.id = newMemberID(ctx)
		}
		m.state, m.generation, m.mustJoin = joining, protocol.JoinEpoch, false
		c.heartbeat(ctx)
	}
	if !m.hasGrant {
		return true
	}
	if len(protocol.Without(c.Assigned(), m.granted)) > 0 && !c.commitBeforeRevoking(ctx) {
		return false
	}
	m.hasGrant, m.prepared = false, false
	c.acceptGrant(ctx, m.granted)
	c.heartbeat(ctx)
	return true
}

// newMemberID is a UUID in Kafka's own notation. Here the client makes it up, not the coordinator.
func newMemberID(ctx node.Context) string {
	// Kafka draws again when an id starts with a hyphen; a clear first bit has the same effect.
	id := binary.BigEndian.AppendUint64(nil, ctx.Random("member id", 0)>>1)
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint64(id, ctx.Random("member id", 1)))
}

func (c *Consumer) sendEpochHeartbeat(ctx node.Context) {
	c.member.heartbeatCall = ctx.Call(c.Coordinator.Address, &protocol.ConsumerGroupHeartbeatRequest{
		Identity: c.identity(), Peer: c.peer(), RebalanceTimeout: c.Settings.MaxPollInterval,
		Assignor: c.Settings.GroupRemoteAssignor, Topics: c.member.topics, Owned: c.Assigned(),
	}, c.Settings.RequestTimeout)
}

func (c *Consumer) onEpochHeartbeat(ctx node.Context, request *protocol.ConsumerGroupHeartbeatRequest, reply node.Reply) (news bool) {
	m, err := &c.member, reply.Error
	if request.Generation < 0 {
		m.leaving = false
		return true
	}
	m.heartbeatCall = 0
	response, answered := reply.Response.(*protocol.ConsumerGroupHeartbeatResponse)
	if answered {
		err = response.Error
	}
	switch {
	case c.coordinatorFailed(ctx, reply.From, err):
	case err == protocol.UnknownMemberID || err == protocol.FencedMemberEpoch:
		c.dropOut(ctx, true)
	case err != protocol.None:
		c.refused(ctx, err, response.Message)
	case m.state == stable && m.generation == response.MemberEpoch && slices.Equal(m.granted, response.Partitions):
		ctx.Idle()
		return false
	default:
		m.hasGrant = m.hasGrant || m.state != stable || !slices.Equal(m.granted, response.Partitions)
		m.state, m.generation, m.granted = stable, response.MemberEpoch, response.Partitions
		ctx.Beat(heartbeatTimer, response.HeartbeatInterval)
	}
	return true
}
