package group

import (
	"fmt"
	"testing"

	"kafkasandbox/engine/internal/protocol"
)

// beat sends a KIP-848 heartbeat and words the answer as "epoch partitions", or the error.
func (r *rig) beat(id string, epoch int32, owned ...int32) string {
	request := &protocol.ConsumerGroupHeartbeatRequest{Identity: who(id, epoch), Topics: []string{"t"}, RebalanceTimeout: 20 * second}
	for _, partition := range owned {
		request.Owned = append(request.Owned, tp(partition))
	}
	response := ask[protocol.ConsumerGroupHeartbeatResponse](r, request)
	if response.Error != protocol.None {
		return string(response.Error)
	}
	return fmt.Sprint(response.MemberEpoch, response.Partitions)
}

func TestPartitionMovesOnlyAfterItsOwnerHasLetGo(t *testing.T) {
	r := newRig(t)
	r.expect("a joins", r.beat("a", 0), "2 [t-0 t-1 t-2]")
	r.run(5 * second)
	r.expect("b joins", r.beat("b", 0), "3 []")
	r.expect("a is asked", r.beat("a", 2, 0, 1, 2), "2 [t-0 t-1]")
	r.restart()
	r.expect("b waits", r.beat("b", 3), "3 []")
	r.expectGroup(protocol.GroupReconciling, 3, 2)
	r.expect("a confirms", r.beat("a", 2, 0, 1), "3 [t-0 t-1]")
	r.expect("a repeats that after a lost answer", r.beat("a", 2, 0, 1), "3 [t-0 t-1]")
	r.expect("b gains", r.beat("b", 3), "3 [t-2]")
	r.expectGroup(protocol.GroupStable, 3, 2)
	r.expect("a zombie", r.beat("a", 2, 0, 1, 2), protocol.FencedMemberEpoch)
	r.expect("a commit from an old epoch", r.commit(who("b", 1), 1), protocol.StaleMemberEpoch)
}

func TestTargetIsWorkedOutAtMostOnceASecond(t *testing.T) {
	r := newRig(t)
	r.beat("a", 0)
	r.expect("b joins at once", r.beat("b", 0), "2 []")
	r.expectGroup(protocol.GroupAssigning, 3, 2)
	r.run(second)
	r.expect("b later", r.beat("b", 2), "3 []")
}

func TestMemberThatDoesNotLetGoIsRemoved(t *testing.T) {
	r := newRig(t)
	r.beat("a", 0)
	r.run(5 * second)
	r.beat("b", 0)
	r.beat("a", 2, 0, 1, 2)
	r.run(20 * second)
	r.expect("a", r.beat("a", 2, 0, 1, 2), protocol.UnknownMemberID)
	r.expect("b", r.beat("b", 3), "4 [t-0 t-1 t-2]")
}

func TestNewPartitionsRaiseTheEpoch(t *testing.T) {
	r := newRig(t)
	r.beat("a", 0)
	r.run(5 * second)
	r.image = imageWith(2, 4)
	r.expect("a", r.beat("a", 2, 0, 1, 2), "3 [t-0 t-1 t-2 t-3]")
}
