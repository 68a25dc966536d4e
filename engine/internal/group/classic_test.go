package group

import (
	"regexp"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

func TestInitialDelayIsRenewedWhileNewcomersArrive(t *testing.T) {
	r := newRig(t)
	leader, first := r.join("z")
	r.run(2 * second)
	_, late := r.join("a")
	r.run(3900 * sim.Millisecond)
	r.expectGroup(protocol.GroupPreparingRebalance, 0, 2)
	r.run(200 * sim.Millisecond)
	r.expectGroup(protocol.GroupCompletingRebalance, 1, 2)
	r.expect("the leader", answer[protocol.JoinGroupResponse](r, late).Leader, leader)
	r.expect("members told to the leader", len(answer[protocol.JoinGroupResponse](r, first).Members), 2)
	r.expect("members told to a follower", len(answer[protocol.JoinGroupResponse](r, late).Members), 0)
	r.expect("the id's form", regexp.MustCompile(`^z-[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`).MatchString(leader), true)
}

func TestRebalanceWaitsForEveryMemberAndThenForTheLeader(t *testing.T) {
	r := newRig(t)
	a := r.settle("a")
	b, _ := r.join("b")
	r.expect("a's heartbeat", r.heartbeat(a, 1), protocol.RebalanceInProgress)
	r.expect("a's last commit", r.commit(who(a, 1), 5), protocol.None)
	r.send(joinRequest("a", a))
	r.expectGroup(protocol.GroupCompletingRebalance, 2, 2)
	r.expect("a commit before the sync", r.commit(who(a, 2), 6), protocol.RebalanceInProgress)
	follower := r.send(&protocol.SyncGroupRequest{Identity: who(b, 2)})
	r.expect("the follower waits", answer[protocol.SyncGroupResponse](r, follower) == nil, true)
	r.send(&protocol.SyncGroupRequest{
		Identity: who(a, 2), Assignments: []protocol.MemberAssignment{{MemberID: b, Partitions: []protocol.TopicPartition{tp(2)}}},
	})
	r.expect("its share", answer[protocol.SyncGroupResponse](r, follower).Partitions, "[t-2]")
	r.expect("a commit of the old generation", r.commit(who(a, 1), 7), protocol.IllegalGeneration)
	r.expect("a tool's commit", r.commit(who("", protocol.NoGeneration), 8), protocol.UnknownMemberID)
	r.expect("committed", r.committed(), 5)
}

func TestMemberThatOnlyHeartbeatsIsDroppedAtTheRebalanceTimeout(t *testing.T) {
	r := newRig(t)
	a := r.settle("a")
	b, call := r.join("b")
	r.run(19 * second)
	r.heartbeat(a, 1)
	r.run(second)
	r.expect("the new leader", answer[protocol.JoinGroupResponse](r, call).Leader, b)
	r.expect("a's heartbeat", r.heartbeat(a, 1), protocol.UnknownMemberID)
	r.run(20 * second) // The new leader never syncs.
	r.expectGroup(protocol.GroupEmpty, 3, 0)
}

func TestSessionRunsFromTheLastHeartbeat(t *testing.T) {
	r := newRig(t)
	a := r.settle("a")
	r.run(40 * second)
	r.heartbeat(a, 1)
	r.run(44 * second)
	r.expectGroup(protocol.GroupStable, 1, 1)
	r.run(second)
	r.expectGroup(protocol.GroupEmpty, 2, 0)
}

func TestMembersVoteAmongTheAssignorsThatAllSupport(t *testing.T) {
	r := newRig(t)
	r.join("a", "sticky", "range", "roundrobin")
	r.join("b", "roundrobin", "range")
	r.join("c", "sticky", "roundrobin", "range")
	r.expect("a stranger", ask[protocol.JoinGroupResponse](r, joinRequest("d", "", "sticky")).Error, protocol.InconsistentGroupProtocol)
	r.run(6 * second)
	r.expect("the assignor", r.group().Assignor, "roundrobin")
}

func TestSessionTimeoutMustBeInTheBrokersRange(t *testing.T) {
	r := newRig(t)
	request := joinRequest("a", "")
	request.SessionTimeout = 5 * second
	r.expect("the answer", ask[protocol.JoinGroupResponse](r, request).Error, protocol.InvalidSessionTimeout)
	r.expect("groups", r.coordinator.Names(), "[]")
}

func TestSecondHolderOfAnInstanceIDFencesTheFirst(t *testing.T) {
	r := newRig(t)
	request := joinRequest("a", "")
	request.InstanceID = "one"
	call := r.send(request)
	r.run(3 * second)
	old := protocol.Identity{Group: "g", MemberID: answer[protocol.JoinGroupResponse](r, call).MemberID, InstanceID: "one", Generation: 1}
	r.send(&protocol.SyncGroupRequest{Identity: old})
	r.expect("the leader keeps its assignment", ask[protocol.JoinGroupResponse](r, request).SkipAssignment, true)
	r.expectGroup(protocol.GroupStable, 1, 1)
	r.expect("the first", ask[protocol.GroupResponse](r, &protocol.HeartbeatRequest{Identity: old}).Error, protocol.FencedInstanceID)
}
