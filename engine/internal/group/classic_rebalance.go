package group

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// A classic rebalance has two phases. In PreparingRebalance every member joins again; in CompletingRebalance the
// leader sends the assignment and every member collects its share.

// initialDelay is the wait of a group that was empty, renewed while newcomers keep arriving.
type initialDelay struct {
	newcomer  bool
	remaining sim.Duration
}

func (g *group) rebalanceTimeout() (longest sim.Duration) {
	for _, m := range g.members {
		longest = max(longest, m.RebalanceTimeout)
	}
	return longest
}

// rebalance starts a join phase because of a member, or carries on with the one that is running.
func (t *turn) rebalance(cause fact.Cause, culprit *member) {
	g := t.group
	if g.phase != protocol.GroupPreparingRebalance {
		for _, m := range g.members {
			if m.unsynced = false; m.syncing.Call != 0 {
				t.answerSync(m, &protocol.SyncGroupResponse{Error: protocol.RebalanceInProgress})
			}
		}
		wait := g.rebalanceTimeout()
		if g.phase == protocol.GroupEmpty {
			delay := t.host.Settings().GroupInitialRebalanceDelay
			g.initial, wait = &initialDelay{remaining: max(wait-delay, 0)}, delay
		}
		g.phase = protocol.GroupPreparingRebalance
		t.After(g.phaseTimer(), wait)
		t.reportRebalanceStart(cause, culprit)
	}
	t.endJoinIfAllAreThere()
}

func (t *turn) endJoinIfAllAreThere() {
	g := t.group
	absent := func(m *member) bool { return m.joining.Call == 0 }
	if g.phase == protocol.GroupPreparingRebalance && g.initial == nil && len(g.candidates) == 0 &&
		!slices.ContainsFunc(g.members, absent) {
		t.endJoin()
	}
}

// endPhase is the group's timer running out.
func (t *turn) endPhase() {
	g := t.group
	switch {
	case g.initial != nil && g.initial.newcomer && g.initial.remaining > 0:
		delay := min(t.host.Settings().GroupInitialRebalanceDelay, g.initial.remaining)
		g.initial = &initialDelay{remaining: g.initial.remaining - delay}
		t.After(g.phaseTimer(), delay)
	case g.phase == protocol.GroupPreparingRebalance:
		t.endJoin()
	default:
		if late := t.evict(func(m *member) bool { return m.unsynced }); late != nil {
			t.rebalance(fact.MemberLost, late)
		}
	}
}

// evict drops the members that have missed their step of a rebalance, and returns one of them.
func (t *turn) evict(isLate func(*member) bool) (last *member) {
	for _, m := range slices.Clone(t.group.members) {
		if isLate(m) {
			t.reportEviction(m, fact.RebalanceTimedOut)
			t.drop(m)
			last = m
		}
	}
	return last
}

// endJoin starts the next generation with those who have joined, and the static members.
func (t *turn) endJoin() {
	g := t.group
	g.initial = nil
	t.evict(func(m *member) bool { return m.joining.Call == 0 && m.InstanceID == "" })
	if len(g.members) == 0 {
		g.Generation++
		g.phase, g.Assignor, g.Leader, g.unsaved = protocol.GroupEmpty, "", "", true
		t.Cancel(g.phaseTimer())
		t.becomeEmpty()
		return
	}
	t.After(g.phaseTimer(), g.rebalanceTimeout())
	if leader := g.member(g.Leader); leader == nil || leader.joining.Call == 0 {
		if leader = find(g.members, func(m *member) bool { return m.joining.Call != 0 }); leader == nil {
			return // Only absent static members are left, until they come back or their sessions end.
		}
		g.Leader = leader.ID
	}
	g.Generation++
	g.phase, g.Assignor = protocol.GroupCompletingRebalance, g.vote()
	for _, m := range g.members {
		if m.joining.Call != 0 {
			t.reply(m.joining, g.joinResponse(m))
		}
		m.joining, m.unsynced = node.Caller{}, true
		t.renewSession(m)
	}
}

// current finds the sender of a classic request, which must be of the present generation.
func (g *group) current(sender *protocol.Identity) (*member, protocol.Error) {
	m, err := g.identify(sender)
	switch {
	case err != protocol.None:
		return nil, err
	case g.isClassic() && sender.Generation != g.Generation, !g.isClassic() && sender.Generation != m.Epoch:
		return nil, protocol.IllegalGeneration
	default:
		return m, protocol.None
	}
}

func (t *turn) sync(caller node.Caller, request *protocol.SyncGroupRequest) protocol.Error {
	g := t.group
	m, err := g.current(&request.Identity)
	if err != protocol.None {
		return err
	}
	if g.phase == protocol.GroupPreparingRebalance {
		return protocol.RebalanceInProgress
	}
	m.syncing, m.unsynced, t.readsLog = caller, false, true
	switch {
	case g.phase != protocol.GroupCompletingRebalance:
		t.answerSync(m, &protocol.SyncGroupResponse{Partitions: m.Assignment})
	case m.ID == g.Leader:
		t.distribute(request.Assignments)
	}
	if !slices.ContainsFunc(g.members, func(m *member) bool { return m.unsynced }) {
		t.Cancel(g.phaseTimer())
	}
	return protocol.None
}

func (t *turn) distribute(assignments []protocol.MemberAssignment) {
	g := t.group
	for _, m := range g.members {
		m.Assignment = nil
	}
	for _, share := range assignments {
		if m := g.member(share.MemberID); m != nil {
			m.Assignment = share.Partitions
		}
	}
	g.phase, g.unsaved = protocol.GroupStable, true
	for _, m := range g.members {
		if m.syncing.Call != 0 {
			t.answerSync(m, &protocol.SyncGroupResponse{Partitions: m.Assignment})
		}
	}
	t.reportOutcome()
}

func (t *turn) answerSync(m *member, response *protocol.SyncGroupResponse) {
	t.reply(m.syncing, response)
	m.syncing = node.Caller{}
	t.renewSession(m)
}

func (t *turn) heartbeat(caller node.Caller, request *protocol.HeartbeatRequest) protocol.Error {
	g := t.group
	m, err := g.current(&request.Identity)
	if err != protocol.None {
		return err
	}
	t.Idle()
	t.renewSession(m)
	if g.phase == protocol.GroupPreparingRebalance || !g.isClassic() && t.guestMustRejoin(m) {
		return protocol.RebalanceInProgress
	}
	t.reply(caller, &protocol.GroupResponse{})
	return protocol.None
}

func (t *turn) leave(caller node.Caller, request *protocol.LeaveGroupRequest) protocol.Error {
	switch m, err := t.group.identify(&request.Identity); {
	case err == protocol.None:
		t.remove(m, fact.MemberLeft)
	case t.group != nil && t.group.candidate(request.MemberID) != nil:
		t.dismiss(t.group.candidate(request.MemberID))
		t.endJoinIfAllAreThere()
	default:
		return err
	}
	t.reply(caller, &protocol.GroupResponse{})
	return protocol.None
}
