// Package group is the group coordinator that runs inside a broker: who is in each consumer group, under the classic
// protocol or that of KIP-848, and which offsets it has committed. All of it is kept in __consumer_offsets, so that
// it can move with that topic's leaders.
//
// What a member does with its partitions is the consumer package's job, and sharing them out the assignor's.
package group

import (
	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Coordinator holds the groups of the partitions of __consumer_offsets that its broker leads. Its zero value is ready.
type Coordinator struct {
	groups map[string]*group
	shards map[int32]*shard
}

var _ coordinator.Coordinator = (*Coordinator)(nil)

// The kinds of timer. Name is the group and Number the member's serial, where there is one.
const (
	sessionTimer      = "group.session"
	phaseTimer        = "group.phase"
	revocationTimer   = "group.revocation"
	offsetExpiryTimer = "group.offset-expiry"
	// writeTimer's Number is a partition of the offsets topic.
	writeTimer = "group.write"
)

// Start sets the periodic check for expired offsets.
func (c *Coordinator) Start(ctx node.Context, host coordinator.Host) {
	interval := host.Settings().OffsetsRetentionCheckInterval
	ctx.Check(node.Timer{Kind: offsetExpiryTimer}, interval, interval)
}

// OnRequest serves the requests about groups.
func (c *Coordinator) OnRequest(ctx node.Context, host coordinator.Host, request node.Request) bool {
	if _, lists := request.Body.(*protocol.ListGroupsRequest); lists {
		ctx.Respond(request.Caller, c.list())
		return true
	}
	name, ours := groupOf(request.Body)
	if !ours {
		return false
	}
	partition, coordinates := c.partitionOf(host, name)
	if !coordinates {
		ctx.Respond(request.Caller, refusal(request.Body, protocol.NotCoordinator))
		return true
	}
	t := turn{Context: ctx, host: host, coordinator: c, partition: partition, group: c.groups[name]}
	if err := t.serve(request); err != protocol.None {
		t.reply(request.Caller, refusal(request.Body, err))
	}
	t.finish()
	return true
}

// serve either answers the request, now or later, or returns the error to answer it with.
func (t *turn) serve(request node.Request) protocol.Error {
	switch body := request.Body.(type) {
	case *protocol.HeartbeatRequest:
		return t.heartbeat(request.Caller, body)
	case *protocol.ConsumerGroupHeartbeatRequest:
		return t.consumerHeartbeat(request.Caller, body)
	case *protocol.JoinGroupRequest:
		return t.join(request.Caller, body)
	case *protocol.SyncGroupRequest:
		return t.sync(request.Caller, body)
	case *protocol.LeaveGroupRequest:
		return t.leave(request.Caller, body)
	case *protocol.OffsetCommitRequest:
		return t.commit(request.Caller, body)
	case *protocol.TxnOffsetCommitRequest:
		return t.commitInTransaction(request.Caller, body)
	case *protocol.OffsetFetchRequest:
		return t.fetchOffsets(request.Caller, body)
	case *protocol.OffsetDeleteRequest:
		return t.deleteOffsets(request.Caller, body)
	case *protocol.DeleteGroupRequest:
		return t.deleteGroup(request.Caller)
	default:
		return t.describe(request.Caller)
	}
}

func groupOf(request protocol.Message) (name string, ours bool) {
	switch body := request.(type) {
	case interface{ GroupID() string }:
		return body.GroupID(), true
	case *protocol.TxnOffsetCommitRequest:
		return body.Offsets.Group, true
	case *protocol.OffsetFetchRequest:
		return body.Group, true
	case *protocol.OffsetDeleteRequest:
		return body.Group, true
	case *protocol.DeleteGroupRequest:
		return body.Group, true
	case *protocol.DescribeGroupRequest:
		return body.Group, true
	default:
		return "", false
	}
}

// refusal is the response with an error that suits a request, or that replaces a response.
func refusal(message protocol.Message, err protocol.Error) protocol.Message {
	switch message.(type) {
	case *protocol.JoinGroupRequest, *protocol.JoinGroupResponse:
		return &protocol.JoinGroupResponse{Error: err}
	case *protocol.SyncGroupRequest, *protocol.SyncGroupResponse:
		return &protocol.SyncGroupResponse{Error: err}
	case *protocol.ConsumerGroupHeartbeatRequest, *protocol.ConsumerGroupHeartbeatResponse:
		return &protocol.ConsumerGroupHeartbeatResponse{Error: err}
	case *protocol.OffsetCommitRequest, *protocol.OffsetDeleteRequest, *protocol.OffsetChangeResponse:
		return &protocol.OffsetChangeResponse{Error: err}
	case *protocol.TxnOffsetCommitRequest, *protocol.TxnResponse:
		return &protocol.TxnResponse{Error: err}
	case *protocol.OffsetFetchRequest, *protocol.OffsetFetchResponse:
		return &protocol.OffsetFetchResponse{Error: err}
	case *protocol.DescribeGroupRequest, *protocol.DescribeGroupResponse:
		return &protocol.DescribeGroupResponse{Error: err}
	default:
		return &protocol.GroupResponse{Error: err}
	}
}

func (c *Coordinator) partitionOf(host coordinator.Host, name string) (partition int32, coordinates bool) {
	if g := c.groups[name]; g != nil {
		return g.partition, true
	}
	topic := host.Image().Topic(protocol.OffsetsTopic)
	if topic == nil {
		return 0, false
	}
	partition = partitioner.Coordinator(name, len(topic.Partitions))
	return partition, c.shards[partition] != nil
}

// OnReply takes nothing: a group coordinator calls nobody.
func (*Coordinator) OnReply(node.Context, coordinator.Host, node.Reply) bool { return false }

// OnTimer takes the timeouts of sessions, rebalances and writes, and the check for expired offsets.
func (c *Coordinator) OnTimer(ctx node.Context, host coordinator.Host, timer node.Timer) bool {
	switch timer.Kind {
	case sessionTimer, phaseTimer, revocationTimer:
		t := c.turnFor(ctx, host, c.groups[timer.Name])
		t.timeOut(timer)
		t.finish()
	case offsetExpiryTimer:
		ctx.Idle()
		c.eachGroup(ctx, host, everyPartition, (*turn).expireOffsets)
	case writeTimer:
		c.release(ctx, host, int32(timer.Number))
	default:
		return false
	}
	return true
}

func (c *Coordinator) turnFor(ctx node.Context, host coordinator.Host, g *group) *turn {
	return &turn{Context: ctx, host: host, coordinator: c, partition: g.partition, group: g}
}

const everyPartition = -1

func (c *Coordinator) eachGroup(ctx node.Context, host coordinator.Host, partition int32, act func(*turn)) {
	for _, name := range c.Names() {
		if g := c.groups[name]; partition == everyPartition || partition == g.partition {
			t := c.turnFor(ctx, host, g)
			act(t)
			t.finish()
		}
	}
}

// OnImage removes the offsets of deleted topics.
func (c *Coordinator) OnImage(ctx node.Context, host coordinator.Host, previous *protocol.Image) {
	if previous == nil || len(c.groups) == 0 {
		return
	}
	for _, topic := range previous.Topics {
		if topicID(host.Image(), topic.Name) != topic.ID {
			c.eachGroup(ctx, host, everyPartition, (*turn).dropOrphanedOffsets)
			return
		}
	}
}

// QuietUntil is when the first committed offset or empty group can expire.
func (c *Coordinator) QuietUntil(host coordinator.Host) sim.Time {
	earliest := sim.Never
	for _, g := range c.groups {
		earliest = min(earliest, g.nextExpiry(host.Settings().OffsetsRetention))
	}
	return earliest
}
