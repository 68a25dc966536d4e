package group

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// A group changes its protocol while it runs. The first KIP-848 member upgrades it, and the classic members stay as
// guests whose joins and heartbeats drive their reconciliation. When only guests are left, it goes back.

// startOver changes the type of a group without members. Its offsets stay.
func (g *group) startOver(kind protocol.GroupType) {
	g.header = header{Type: kind, EmptySince: g.EmptySince}
	g.phase, g.reported, g.unsaved = protocol.GroupEmpty, 0, true
	if kind == protocol.ConsumerGroup {
		g.Generation, g.AssignmentEpoch = firstEpoch, firstEpoch
	}
}

func (t *turn) upgrade(newcomer string) {
	g, generation := t.group, t.group.Generation
	t.Cancel(g.phaseTimer())
	g.initial = nil
	g.startOver(protocol.ConsumerGroup)
	if len(g.members) == 0 {
		return
	}
	g.Generation, g.AssignmentEpoch = generation, generation
	for _, m := range g.members {
		t.refuseHeld(m, protocol.RebalanceInProgress)
		t.renewSession(m)
		m.Assignment = protocol.Sorted(m.Assignment)
		m.Epoch, m.PreviousEpoch, m.Target, m.unsynced, m.unsaved = generation, generation, m.Assignment, false, true
	}
	t.report(fact.Fact{Kind: fact.GroupConverted, Cause: fact.ToConsumerProtocol, Client: newcomer})
}

// joinAsGuest answers at once, with no leader: the broker assigns.
func (t *turn) joinAsGuest(m *member, caller node.Caller) {
	m.unsaved = true
	t.advance(m, protocol.Sorted(m.Subscription.Owned))
	t.reply(caller, &protocol.JoinGroupResponse{MemberID: m.ID, Generation: m.Epoch, Protocol: m.Protocols[0]})
}

// guestMustRejoin reports whether a join would move a classic member towards its target.
func (t *turn) guestMustRejoin(m *member) bool {
	g := t.group
	t.noticeMetadata(m)
	return m.Epoch < g.Generation || len(m.Revoking) > 0 || g.isReconciling(m) && len(g.available(m)) > len(m.Assignment)
}

func (t *turn) downgradeIfAllClassic() {
	g := t.group
	if len(g.members) == 0 || slices.ContainsFunc(g.members, func(m *member) bool { return !m.speaksClassic() }) {
		return
	}
	g.header = header{Type: protocol.ClassicGroup, Generation: g.Generation, Assignor: g.vote(), Leader: g.members[0].ID}
	g.phase, g.unsaved = protocol.GroupPreparingRebalance, true
	for _, m := range g.members {
		m.Epoch, m.PreviousEpoch, m.Target, m.Revoking = 0, 0, nil, nil
		g.departed = append(g.departed, m.ID)
		t.Cancel(g.timer(revocationTimer, m))
	}
	t.After(g.phaseTimer(), g.rebalanceTimeout())
	t.report(fact.Fact{Kind: fact.GroupConverted, Cause: fact.ToClassicProtocol})
}
