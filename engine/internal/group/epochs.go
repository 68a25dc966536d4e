package group

import (
	"slices"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// Under KIP-848 a change raises the group's epoch, the broker works out a target for that epoch, and each member
// moves to its part of the target through its own heartbeats.

// firstEpoch is the epoch of a group that nobody has joined yet.
const firstEpoch = 1

func (t *turn) consumerHeartbeat(caller node.Caller, request *protocol.ConsumerGroupHeartbeatRequest) protocol.Error {
	if _, known := t.strategy(request.Assignor); !known {
		t.reply(caller, t.unsupportedAssignor(request.Assignor))
		return protocol.None
	}
	m, err := t.heartbeatSender(request)
	if err != protocol.None {
		return err
	}
	t.readsLog = true
	switch request.Generation {
	case protocol.LeaveEpoch:
		t.remove(m, fact.MemberLeft)
		t.reply(caller, &protocol.ConsumerGroupHeartbeatResponse{MemberEpoch: request.Generation})
	case protocol.StaticLeaveEpoch:
		// Its partitions wait for it until its session ends.
		m.PreviousEpoch, m.Epoch, m.Revoking, m.unsaved = m.Epoch, protocol.StaticLeaveEpoch, nil, true
		t.Cancel(t.group.timer(revocationTimer, m))
		t.reply(caller, &protocol.ConsumerGroupHeartbeatResponse{MemberEpoch: request.Generation})
	default:
		t.Idle() // Any change is written to the log, which overrules this.
		t.subscribe(m, request)
		t.advance(m, request.Owned)
		t.reply(caller, &protocol.ConsumerGroupHeartbeatResponse{
			MemberEpoch: m.Epoch, HeartbeatInterval: t.host.Settings().GroupConsumerHeartbeatInterval, Partitions: m.Assignment,
		})
	}
	return protocol.None
}

func (t *turn) heartbeatSender(request *protocol.ConsumerGroupHeartbeatRequest) (*member, protocol.Error) {
	if request.Generation == protocol.JoinEpoch {
		return t.joinByHeartbeat(request)
	}
	m, err := t.group.identify(&request.Identity)
	if err != protocol.None || request.Generation < 0 || request.Generation == m.Epoch {
		return m, err
	}
	// A member whose last response was lost is one epoch behind, and owns nothing that it should not.
	if request.Generation == m.PreviousEpoch && len(protocol.Without(request.Owned, m.Assignment)) == 0 {
		return m, protocol.None
	}
	return nil, protocol.FencedMemberEpoch
}

func (t *turn) joinByHeartbeat(request *protocol.ConsumerGroupHeartbeatRequest) (*member, protocol.Error) {
	g := t.group
	if g == nil {
		g = t.createGroup(request.Group)
	}
	if g.isClassic() {
		t.upgrade(request.Name)
	}
	if m := g.member(request.MemberID); m != nil && m.Epoch != protocol.StaticLeaveEpoch {
		return m, protocol.None
	}
	m := g.staticMember(request.InstanceID)
	switch {
	case m == nil && t.isFull():
		return nil, protocol.GroupMaxSizeReached
	case m == nil:
		m = g.newMember(request.MemberID, request.InstanceID)
		m.Peer, m.Subscription.Topics, m.Assignor = request.Peer, request.Topics, request.Assignor
		g.add(m)
		t.raiseEpoch(fact.MemberJoined, m)
	case m.Epoch != protocol.StaticLeaveEpoch && !m.speaksClassic():
		return nil, protocol.UnreleasedInstanceID
	default:
		t.rename(m, request.MemberID)
		m.Peer, m.Protocols, m.Epoch = request.Peer, nil, protocol.JoinEpoch
		t.reportReturn(m)
	}
	m.RebalanceTimeout, m.SessionTimeout = request.RebalanceTimeout, t.host.Settings().GroupConsumerSessionTimeout
	m.unsaved = true
	return m, protocol.None
}

func (t *turn) subscribe(m *member, request *protocol.ConsumerGroupHeartbeatRequest) {
	if !slices.Equal(m.Subscription.Topics, request.Topics) || m.Assignor != request.Assignor {
		m.Subscription.Topics, m.Assignor, m.unsaved = request.Topics, request.Assignor, true
		t.raiseEpoch(fact.PartitionsChanged, m)
	}
}

func (t *turn) raiseEpoch(cause fact.Cause, culprit *member) {
	g := t.group
	g.Generation++
	g.Topics, g.metadataVersion, g.unsaved = t.existingTopics(), t.host.Image().Version, true
	if len(g.members) == 0 {
		g.AssignmentEpoch = g.Generation
		t.becomeEmpty()
	}
	t.reportRebalanceStart(cause, culprit)
}

// advance brings the target up to date and moves one member towards it.
func (t *turn) advance(m *member, owned []protocol.TopicPartition) {
	g := t.group
	t.noticeMetadata(m)
	if g.Generation > g.AssignmentEpoch && t.Now.Sub(g.assignedAt) >= t.host.Settings().GroupConsumerAssignmentInterval {
		t.computeTarget()
	}
	t.reconcile(m, owned)
	t.renewSession(m)
	if g.reported != g.Generation && g.state() == protocol.GroupStable {
		g.reported = g.Generation
		t.reportOutcome()
	}
}

func (t *turn) noticeMetadata(m *member) {
	if g, version := t.group, t.host.Image().Version; g.metadataVersion != version {
		t.Busy()
		if g.metadataVersion = version; !slices.Equal(g.Topics, t.existingTopics()) {
			t.raiseEpoch(fact.PartitionsChanged, m)
		}
	}
}

// strategy finds an assignor by name. The empty name is the broker's default.
func (t *turn) strategy(name string) (assignor.Strategy, bool) {
	for _, strategy := range t.host.Settings().GroupConsumerAssignors {
		if name == "" || name == strategy.String() {
			return strategy, true
		}
	}
	return assignor.BrokerUniform, false
}

func (t *turn) unsupportedAssignor(name string) *protocol.ConsumerGroupHeartbeatResponse {
	var supported []string
	for _, strategy := range t.host.Settings().GroupConsumerAssignors {
		supported = append(supported, strategy.String())
	}
	return &protocol.ConsumerGroupHeartbeatResponse{
		Error:   protocol.UnsupportedAssignor,
		Message: "ServerAssignor " + name + " is not supported. Supported assignors: " + strings.Join(supported, ", ") + ".",
	}
}

func (t *turn) computeTarget() {
	g := t.group
	members := make([]assignor.Member, len(g.members))
	votes, preferred := map[string]int{}, ""
	for i, m := range g.members {
		members[i] = assignor.Member{ID: m.ID, InstanceID: m.InstanceID, Topics: m.Subscription.Topics, Owned: m.Target}
		if m.Assignor != "" {
			if votes[m.Assignor]++; votes[m.Assignor] > votes[preferred] {
				preferred = m.Assignor
			}
		}
	}
	strategy, _ := t.strategy(preferred)
	for i, target := range strategy.Assign(members, g.Topics) {
		if m := g.members[i]; !slices.Equal(m.Target, target) {
			m.Target, m.unsaved = target, true
		}
	}
	g.Assignor, g.AssignmentEpoch, g.assignedAt, g.unsaved = strategy.String(), g.Generation, t.Now, true
}

func (g *group) isReconciling(m *member) bool {
	return m.Epoch != g.AssignmentEpoch || len(m.Revoking) > 0 || len(m.Assignment) != len(m.Target)
}

// reconcile takes a member one step: it first gives up what it must, then enters the target's epoch, and then
// gains partitions as their owners let go. So no partition ever has two owners.
func (t *turn) reconcile(m *member, owned []protocol.TopicPartition) {
	g := t.group
	if !g.isReconciling(m) || len(protocol.Among(m.Revoking, owned)) > 0 {
		return
	}
	kept, revoking := protocol.Among(m.Assignment, m.Target), protocol.Without(m.Assignment, m.Target)
	if len(protocol.Among(revoking, owned)) > 0 {
		m.Assignment, m.Revoking, m.unsaved = kept, revoking, true
		t.After(g.timer(revocationTimer, m), m.RebalanceTimeout)
		return
	}
	available := g.available(m)
	if m.Epoch != g.AssignmentEpoch || len(m.Revoking) > 0 || !slices.Equal(available, m.Assignment) {
		m.PreviousEpoch, m.Epoch = m.Epoch, g.AssignmentEpoch
		m.Assignment, m.Revoking, m.unsaved = available, nil, true
		t.Cancel(g.timer(revocationTimer, m))
	}
}

// available is the part of a member's target that no other member still holds.
func (g *group) available(m *member) []protocol.TopicPartition {
	free := m.Target
	for _, other := range g.members {
		if other != m {
			free = protocol.Without(protocol.Without(free, other.Assignment), other.Revoking)
		}
	}
	return free
}
