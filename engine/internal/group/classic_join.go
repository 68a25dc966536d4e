package group

import (
	"fmt"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// join takes a classic member's request to be in the next generation.
func (t *turn) join(caller node.Caller, request *protocol.JoinGroupRequest) protocol.Error {
	if err := t.admit(request); err != protocol.None {
		return err
	}
	g := t.group
	switch candidate, static := g.candidate(request.MemberID), g.staticMember(request.InstanceID); {
	case candidate != nil:
		t.dismiss(candidate)
		t.enter(candidate, caller, request)
	case request.MemberID != "":
		m, err := g.identify(&request.Identity)
		if err != protocol.None {
			return err
		}
		t.rejoin(m, caller, request)
	case static != nil:
		t.replaceStatic(static, caller, request)
	case request.InstanceID != "":
		t.enter(g.newMember(t.newMemberID(caller, request.InstanceID), request.InstanceID), caller, request)
	default:
		// The id comes first, so that a client that retries a slow join does not become several members.
		m := g.newMember(t.newMemberID(caller, request.ClientID), "")
		m.SessionTimeout = request.SessionTimeout
		g.candidates = append(g.candidates, m)
		t.renewSession(m)
		t.reply(caller, &protocol.JoinGroupResponse{Error: protocol.MemberIDRequired, MemberID: m.ID})
	}
	return protocol.None
}

func (g *group) candidate(id string) *member {
	return find(g.candidates, func(m *member) bool { return m.ID == id })
}

// dismiss stops waiting for a candidate.
func (t *turn) dismiss(candidate *member) {
	t.cancelTimers(candidate)
	t.group.candidates = slices.DeleteFunc(t.group.candidates, func(m *member) bool { return m == candidate })
}

// admit checks a join and makes sure that there is a group for it.
func (t *turn) admit(request *protocol.JoinGroupRequest) protocol.Error {
	limits, g := t.host.Settings(), t.group
	switch {
	case request.Group == "":
		return protocol.InvalidGroupID
	case request.SessionTimeout < limits.GroupMinSessionTimeout || request.SessionTimeout > limits.GroupMaxSessionTimeout:
		return protocol.InvalidSessionTimeout
	case g == nil && request.MemberID != "":
		return protocol.UnknownMemberID
	case g == nil:
		g = t.createGroup(request.Group)
	case !g.isClassic() && len(g.members) == 0:
		g.startOver(protocol.ClassicGroup)
	}
	if len(g.commonProtocols(request.Protocols)) == 0 {
		return protocol.InconsistentGroupProtocol
	}
	if g.member(request.MemberID) == nil && g.staticMember(request.InstanceID) == nil && t.isFull() {
		return protocol.GroupMaxSizeReached
	}
	return protocol.None
}

func (t *turn) isFull() bool {
	if t.group.isClassic() {
		return len(t.group.members) >= t.host.Settings().GroupMaxSize
	}
	return len(t.group.members) >= t.host.Settings().GroupConsumerMaxSize
}

func (t *turn) newMemberID(caller node.Caller, prefix string) string {
	high, low := t.Random("member id", int64(caller.From)), t.Random("member id", -int64(caller.From))
	return fmt.Sprintf("%s-%08x-%04x-4%03x-%04x-%012x",
		prefix, high>>32, high>>16&0xffff, high&0xfff, low>>48&0x3fff|0x8000, low&(1<<48-1))
}

// commonProtocols are those of the offered assignors that every classic member supports.
func (g *group) commonProtocols(offered []string) []string {
	return slices.DeleteFunc(slices.Clone(offered), func(name string) bool {
		return slices.ContainsFunc(g.members, func(m *member) bool {
			return m.speaksClassic() && !slices.Contains(m.Protocols, name)
		})
	})
}

// vote picks the assignor that most members put first among those that all support.
func (g *group) vote() string {
	candidates := g.commonProtocols(g.members[0].Protocols)
	votes, winner := map[string]int{}, candidates[0]
	for _, m := range g.members {
		choice := m.Protocols[slices.IndexFunc(m.Protocols, func(name string) bool { return slices.Contains(candidates, name) })]
		if votes[choice]++; votes[choice] > votes[winner] {
			winner = choice
		}
	}
	return winner
}

// update takes over what a join says, and reports whether the leader would see a difference.
func (m *member) update(request *protocol.JoinGroupRequest) (changed bool) {
	changed = !slices.Equal(m.Protocols, request.Protocols) ||
		!slices.Equal(m.Subscription.Topics, request.Subscription.Topics) ||
		!slices.Equal(m.Subscription.Owned, request.Subscription.Owned)
	m.Peer, m.Protocols, m.Subscription = request.Peer, request.Protocols, request.Subscription
	m.SessionTimeout, m.RebalanceTimeout = request.SessionTimeout, request.RebalanceTimeout
	return changed
}

func (t *turn) enter(m *member, caller node.Caller, request *protocol.JoinGroupRequest) {
	g := t.group
	m.update(request)
	g.add(m)
	if !g.isClassic() {
		t.raiseEpoch(fact.MemberJoined, m)
		t.joinAsGuest(m, caller)
		return
	}
	if len(g.members) == 1 {
		g.Leader = m.ID
	}
	if g.initial != nil {
		g.initial.newcomer = true
	}
	m.joining = caller
	t.rebalance(fact.MemberJoined, m)
}

func (t *turn) rejoin(m *member, caller node.Caller, request *protocol.JoinGroupRequest) {
	g, sameTopics := t.group, slices.Equal(m.Subscription.Topics, request.Subscription.Topics)
	changed := m.update(request)
	switch {
	case !g.isClassic():
		if !sameTopics {
			t.raiseEpoch(fact.MemberRejoined, m)
		}
		t.joinAsGuest(m, caller)
	case changed || g.phase == protocol.GroupPreparingRebalance || g.phase == protocol.GroupStable && m.ID == g.Leader:
		// A leader may know of a change that its subscription does not show, such as new partitions.
		m.joining = caller
		t.rebalance(rejoinCause(request.Reason), m)
	default:
		t.reply(caller, g.joinResponse(m))
	}
}

func rejoinCause(reason protocol.RejoinReason) fact.Cause {
	switch reason {
	case protocol.MetadataChanged:
		return fact.PartitionsChanged
	case protocol.RevokedPartitions:
		return fact.PartitionsFreed
	default:
		return fact.MemberRejoined
	}
}

// replaceStatic lets a restarted static member take its old place, with no rebalance if the group is stable.
func (t *turn) replaceStatic(m *member, caller node.Caller, request *protocol.JoinGroupRequest) {
	g, sameTopics := t.group, slices.Equal(m.Subscription.Topics, request.Subscription.Topics)
	t.rename(m, t.newMemberID(caller, request.InstanceID))
	if !g.isClassic() {
		m.Epoch = m.PreviousEpoch
		t.rejoin(m, caller, request)
		return
	}
	m.update(request)
	t.renewSession(m)
	if g.phase != protocol.GroupStable || !sameTopics || g.vote() != g.Assignor {
		m.joining = caller
		t.rebalance(fact.MemberRejoined, m)
		return
	}
	response := g.joinResponse(m)
	response.SkipAssignment = m.ID == g.Leader
	g.unsaved = true
	t.reply(caller, response)
	t.reportReturn(m)
}

func (g *group) joinResponse(m *member) *protocol.JoinGroupResponse {
	response := &protocol.JoinGroupResponse{MemberID: m.ID, Generation: g.Generation, Protocol: g.Assignor, Leader: g.Leader}
	if m.ID == g.Leader {
		for _, each := range g.members {
			response.Members = append(response.Members,
				protocol.JoinedMember{MemberID: each.ID, InstanceID: each.InstanceID, Subscription: each.Subscription})
		}
	}
	return response
}
