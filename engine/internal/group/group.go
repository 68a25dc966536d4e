package group

import (
	"slices"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// group is one consumer group, under either protocol.
type group struct {
	header
	name      string
	partition int32
	// members are sorted by id.
	members    []*member
	lastSerial int64

	// The classic protocol. A candidate has been given an id and has yet to join with it.
	phase      protocol.GroupState
	candidates []*member
	initial    *initialDelay

	// KIP-848. Topics were last compared with this version of the metadata.
	metadataVersion int64
	assignedAt      sim.Time
	// reported is the last epoch whose outcome has been told.
	reported int32

	offsets map[protocol.TopicPartition]commit
	// undecided holds the offsets of each producer's open transaction.
	undecided map[int64]map[protocol.TopicPartition]commit

	// What the log does not know yet.
	unsaved  bool
	departed []string
}

// header is what the log keeps about a group, apart from its members and offsets.
type header struct {
	Type protocol.GroupType
	// Generation is the group epoch under KIP-848.
	Generation int32
	Assignor   string `json:",omitempty"`
	Leader     string `json:",omitempty"`
	// EmptySince is 0 for a group that has members or has never had any.
	EmptySince      sim.Time         `json:",omitempty"`
	AssignmentEpoch int32            `json:",omitempty"`
	Topics          []assignor.Topic `json:",omitempty"`
}

// member is one consumer. The log keeps its exported fields.
type member struct {
	ID         string
	InstanceID string `json:",omitempty"`
	protocol.Peer
	SessionTimeout, RebalanceTimeout sim.Duration
	// Protocols are the assignors of a member that speaks the classic protocol.
	Protocols    []string `json:",omitempty"`
	Subscription protocol.Subscription
	Assignment   []protocol.TopicPartition

	// KIP-848. Revoking is what the member has been told to give up and has not yet.
	Assignor      string                    `json:",omitempty"`
	Epoch         int32                     `json:",omitempty"`
	PreviousEpoch int32                     `json:",omitempty"`
	Target        []protocol.TopicPartition `json:",omitempty"`
	Revoking      []protocol.TopicPartition `json:",omitempty"`

	// serial names the member's timers.
	serial int64
	// joining and syncing are the requests being held, if their Call is not 0.
	joining, syncing node.Caller
	unsynced         bool
	unsaved          bool
}

func (m *member) speaksClassic() bool { return len(m.Protocols) > 0 }

func (t *turn) createGroup(name string) *group {
	t.group = t.coordinator.create(name, t.partition)
	return t.group
}

func (c *Coordinator) create(name string, partition int32) *group {
	g := &group{
		header: header{Type: protocol.ClassicGroup}, name: name, partition: partition, phase: protocol.GroupEmpty,
		offsets: map[protocol.TopicPartition]commit{}, undecided: map[int64]map[protocol.TopicPartition]commit{},
	}
	c.groups[name] = g
	return g
}

func (g *group) isClassic() bool { return g.Type == protocol.ClassicGroup }

func (g *group) state() protocol.GroupState {
	switch {
	case g.isClassic():
		return g.phase
	case len(g.members) == 0:
		return protocol.GroupEmpty
	case g.Generation > g.AssignmentEpoch:
		return protocol.GroupAssigning
	case slices.ContainsFunc(g.members, g.isReconciling):
		return protocol.GroupReconciling
	default:
		return protocol.GroupStable
	}
}

func (g *group) search(id string) (int, bool) {
	return slices.BinarySearchFunc(g.members, id, func(m *member, id string) int { return strings.Compare(m.ID, id) })
}

func (g *group) member(id string) *member {
	if index, found := g.search(id); found {
		return g.members[index]
	}
	return nil
}

func find(members []*member, matches func(*member) bool) *member {
	if index := slices.IndexFunc(members, matches); index >= 0 {
		return members[index]
	}
	return nil
}

func (g *group) staticMember(instanceID string) *member {
	if instanceID == "" {
		return nil
	}
	return find(g.members, func(m *member) bool { return m.InstanceID == instanceID })
}

// identify finds the member that sent a request. A nil group has no members.
func (g *group) identify(sender *protocol.Identity) (*member, protocol.Error) {
	if g == nil {
		return nil, protocol.UnknownMemberID
	}
	if m := g.member(sender.MemberID); m != nil {
		return m, protocol.None
	}
	if g.staticMember(sender.InstanceID) != nil {
		return nil, protocol.FencedInstanceID
	}
	return nil, protocol.UnknownMemberID
}

func (g *group) newMember(id, instanceID string) *member {
	g.lastSerial++
	return &member{ID: id, InstanceID: instanceID, serial: g.lastSerial}
}

func (g *group) add(m *member) {
	index, _ := g.search(m.ID)
	g.members = slices.Insert(g.members, index, m)
	g.EmptySince = 0
}

func (g *group) detach(m *member) {
	g.members = slices.DeleteFunc(g.members, func(other *member) bool { return other == m })
	if !g.isClassic() {
		g.departed = append(g.departed, m.ID)
	}
}

// rename gives a static member's place to its new process, and fences the old one.
func (t *turn) rename(m *member, id string) {
	g := t.group
	t.refuseHeld(m, protocol.FencedInstanceID)
	g.detach(m)
	if g.Leader == m.ID {
		g.Leader = id
	}
	m.ID, m.unsaved = id, true
	g.add(m)
}

// refuseHeld answers whatever the member is waiting for.
func (t *turn) refuseHeld(m *member, err protocol.Error) {
	if m.joining.Call != 0 {
		t.reply(m.joining, &protocol.JoinGroupResponse{Error: err})
	}
	if m.syncing.Call != 0 {
		t.reply(m.syncing, &protocol.SyncGroupResponse{Error: err})
	}
	m.joining, m.syncing = node.Caller{}, node.Caller{}
}

func (g *group) timer(kind string, m *member) node.Timer {
	return node.Timer{Kind: kind, Name: g.name, Number: m.serial}
}

func (g *group) phaseTimer() node.Timer { return node.Timer{Kind: phaseTimer, Name: g.name} }

func (t *turn) renewSession(m *member) { t.After(t.group.timer(sessionTimer, m), m.SessionTimeout) }

func (t *turn) cancelTimers(m *member) {
	t.Cancel(t.group.timer(sessionTimer, m))
	t.Cancel(t.group.timer(revocationTimer, m))
}

// drop takes a member out without starting a rebalance.
func (t *turn) drop(m *member) {
	t.refuseHeld(m, protocol.UnknownMemberID)
	t.cancelTimers(m)
	t.group.detach(m)
}

// remove takes a member out and lets the others share its partitions.
func (t *turn) remove(m *member, cause fact.Cause) {
	t.drop(m)
	if t.group.isClassic() {
		t.rebalance(cause, m)
		return
	}
	t.raiseEpoch(cause, m)
	t.downgradeIfAllClassic()
}

func (t *turn) timeOut(timer node.Timer) {
	g := t.group
	if timer.Kind == phaseTimer {
		t.endPhase()
		return
	}
	itsOwn := func(m *member) bool { return m.serial == timer.Number }
	switch m := find(g.members, itsOwn); {
	case m == nil:
		t.dismiss(find(g.candidates, itsOwn))
		t.endJoinIfAllAreThere()
	case timer.Kind == revocationTimer:
		t.reportEviction(m, fact.RebalanceTimedOut)
		t.remove(m, fact.MemberLost)
	case m.joining.Call == 0 && m.syncing.Call == 0:
		// A member whose request is being held cannot send heartbeats. Its session starts again with the answer.
		t.reportEviction(m, fact.SessionTimedOut)
		t.remove(m, fact.MemberLost)
	}
}

// subscribedTopics lists, in order, every topic that a member follows.
func (g *group) subscribedTopics() []string {
	topics := map[string]bool{}
	for _, m := range g.members {
		for _, topic := range m.Subscription.Topics {
			topics[topic] = true
		}
	}
	return sim.Keys(topics)
}

// existingTopics are the subscribed topics that exist, with their sizes.
func (t *turn) existingTopics() []assignor.Topic {
	return assignor.TopicsIn(t.host.Image(), t.group.subscribedTopics())
}
