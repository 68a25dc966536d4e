package group

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Description is a group as its coordinator sees it, for queries and views. Unlike a tool, they are told the last
// assignments during a rebalance too.
type Description struct {
	protocol.GroupDescription
	// Leader is the id of the classic member that assigns.
	Leader string
	// JoinEnds is the latest that the join phase can end, or sim.Never outside it.
	JoinEnds sim.Time
	// Sessions has one entry for each of Members.
	Sessions []Session
	// Committed is sorted by partition.
	Committed []protocol.PartitionOffset
}

// Session is how a member stands with its coordinator.
type Session struct {
	Timeout sim.Duration
	// Deadline is when the member is evicted unless it is heard from, or sim.Never while the coordinator holds
	// its request.
	Deadline sim.Time
}

// Names lists the groups in order.
func (c *Coordinator) Names() []string { return sim.Keys(c.groups) }

// Committed is a group's committed offset in a partition.
func (c *Coordinator) Committed(name string, tp protocol.TopicPartition) (offset int64, found bool) {
	g := c.groups[name]
	if g == nil {
		return 0, false
	}
	entry, found := g.offsets[tp]
	return entry.Offset, found
}

// Describe reads a group. The context is that of the coordinator's broker.
func (c *Coordinator) Describe(ctx node.Context, name string) (Description, bool) {
	g := c.groups[name]
	if g == nil {
		return Description{}, false
	}
	description := Description{GroupDescription: g.description(), Leader: g.Leader, JoinEnds: sim.Never}
	if g.phase == protocol.GroupPreparingRebalance {
		description.JoinEnds = ctx.Due(g.phaseTimer())
	}
	for _, m := range g.members {
		session := Session{Timeout: m.SessionTimeout, Deadline: sim.Never}
		if m.joining.Call == 0 && m.syncing.Call == 0 {
			session.Deadline = ctx.Due(g.timer(sessionTimer, m))
		}
		description.Sessions = append(description.Sessions, session)
	}
	for _, tp := range protocol.SortedPartitions(g.offsets) {
		entry := g.offsets[tp]
		description.Committed = append(description.Committed,
			protocol.PartitionOffset{Partition: tp, Offset: entry.Offset, LeaderEpoch: entry.LeaderEpoch})
	}
	return description, true
}

func (g *group) listing() protocol.GroupListing {
	return protocol.GroupListing{Group: g.name, Type: g.Type, State: g.state()}
}

func (g *group) description() protocol.GroupDescription {
	description := protocol.GroupDescription{
		GroupListing: g.listing(), Assignor: g.Assignor, Generation: g.Generation, AssignmentEpoch: g.AssignmentEpoch,
	}
	for _, m := range g.members {
		description.Members = append(description.Members, protocol.MemberDescription{
			Peer: m.Peer, MemberID: m.ID, InstanceID: m.InstanceID, Topics: m.Subscription.Topics,
			Assignment: protocol.Sorted(m.Assignment), Epoch: m.Epoch, Target: m.Target,
		})
	}
	return description
}
