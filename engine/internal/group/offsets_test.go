package group

import (
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

var tool = who("", protocol.NoGeneration)

func TestCommitIsAnsweredOnceItIsReplicated(t *testing.T) {
	r := newRig(t)
	r.lagging = true
	call := r.send(commitRequest(tool, 1))
	r.expect("held", answer[protocol.OffsetChangeResponse](r, call) == nil, true)
	r.highWatermark = r.end
	r.coordinator.OnHighWatermark(r.env.As(brokerID), r, 0)
	r.run(roundTrip)
	r.expect("replicated", answer[protocol.OffsetChangeResponse](r, call).Error, protocol.None)

	call = r.send(commitRequest(tool, 2))
	r.run(5 * second)
	r.expect("never replicated", answer[protocol.OffsetChangeResponse](r, call).Error, protocol.CoordinatorNotAvailable)

	call = r.send(commitRequest(tool, 3))
	r.coordinator.Unload(r.env.As(brokerID), r, 0)
	r.run(roundTrip)
	r.expect("leadership lost", answer[protocol.OffsetChangeResponse](r, call).Error, protocol.NotCoordinator)
}

func TestRefusedWriteChangesNothing(t *testing.T) {
	r := newRig(t)
	r.commit(tool, 1)
	r.refuses = protocol.NotEnoughReplicas
	r.expect("the answer", r.commit(tool, 2), protocol.CoordinatorNotAvailable)
	r.expect("committed", r.committed(), 1)
}

func TestLogAloneRestoresAGroup(t *testing.T) {
	r := newRig(t)
	a := r.settle("a/b")
	r.commit(who(a, 1), 4)
	before := r.group().GroupDescription
	r.restart()
	r.expect("the group", r.group().GroupDescription, before)
	r.expect("committed", r.committed(), 4)
	r.expect("a's heartbeat", r.heartbeat(a, 1), protocol.None)
}

func TestTransactionalOffsetsCountFromTheirMarker(t *testing.T) {
	for _, restarts := range []bool{false, true} {
		r := newRig(t)
		send := func(offset int64) {
			r.send(&protocol.TxnOffsetCommitRequest{Producer: protocol.ProducerSession{ID: 7}, Offsets: protocol.TxnOffsets{
				Group: "g", Generation: protocol.NoGeneration, Offsets: []protocol.PartitionOffset{{Partition: tp(0), Offset: offset}},
			}})
			if restarts {
				r.restart()
			}
		}
		end := func(control record.Control) int64 {
			marker := record.NewMarker(control, 7, 0, 0)
			r.AppendAsLeader(r.env.As(brokerID), offsetsPartition(0), marker)
			if r.coordinator.OnMarker(r.env.As(brokerID), r, 0, marker); restarts {
				r.restart()
			}
			return r.committed()
		}
		send(3)
		r.expect("while open", r.committed(), protocol.NoOffset)
		stable := &protocol.OffsetFetchRequest{Group: "g", Partitions: []protocol.TopicPartition{tp(0)}, RequireStable: true}
		r.expect("a consumer's fetch", ask[protocol.OffsetFetchResponse](r, stable).Error, protocol.UnstableOffsetCommit)
		r.expect("after a commit", end(record.CommitMarker), 3)
		send(5)
		r.expect("after an abort", end(record.AbortMarker), 3)
		send(6)
		r.commit(tool, 1)
		r.expect("after a later plain commit", end(record.CommitMarker), 1)
	}
}

func TestOffsetsWithoutMembersExpireFromTheirCommit(t *testing.T) {
	r := newRig(t)
	r.commit(tool, 1)
	r.run(6 * sim.Day)
	r.commit(tool, 2)
	r.run(7*sim.Day - sim.Minute)
	r.expect("within the week", r.committed(), 2)
	r.run(11 * sim.Minute)
	r.restart()
	r.expect("groups", r.coordinator.Names(), "[]")
}

func TestDeletingATopicDeletesItsOffsets(t *testing.T) {
	r := newRig(t)
	r.commit(tool, 1)
	previous := r.image
	r.image = imageWith(2, 0)
	r.coordinator.OnImage(r.env.As(brokerID), r, previous)
	r.expect("committed", r.committed(), protocol.NoOffset)
	r.expect("a new commit", ask[protocol.OffsetChangeResponse](r, commitRequest(tool, 1)).Refused, "[{t-0 UNKNOWN_TOPIC_OR_PARTITION}]")
}

func TestOnlyWhatIsUnusedCanBeDeleted(t *testing.T) {
	r := newRig(t)
	deleteGroup := func() protocol.Error {
		return ask[protocol.GroupResponse](r, &protocol.DeleteGroupRequest{Group: "g"}).Error
	}
	deleteOffset := func() []protocol.PartitionError {
		return ask[protocol.OffsetChangeResponse](r, &protocol.OffsetDeleteRequest{Group: "g", Partitions: []protocol.TopicPartition{tp(0)}}).Refused
	}
	r.expect("a missing group", deleteGroup(), protocol.GroupIDNotFound)
	a := r.settle("a")
	r.commit(who(a, 1), 1)
	r.expect("a live group", deleteGroup(), protocol.NonEmptyGroup)
	r.expect("a followed topic", deleteOffset(), "[{t-0 GROUP_SUBSCRIBED_TO_TOPIC}]")
	r.send(&protocol.LeaveGroupRequest{Identity: who(a, 1)})
	r.expect("an empty group's offset", deleteOffset(), "[]")
	r.expect("committed", r.committed(), protocol.NoOffset)
	r.expect("an empty group", deleteGroup(), protocol.None)
	r.restart()
	r.expect("groups", ask[protocol.ListGroupsResponse](r, &protocol.ListGroupsRequest{}).Groups, "[]")
}
