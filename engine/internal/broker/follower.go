package broker

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// replicaSocketTimeout is replica.socket.timeout.ms.
const replicaSocketTimeout = 30 * sim.Second

// fetcher is the loop that copies from one leader, for all the partitions that this broker follows there.
type fetcher struct {
	partitions int
	inFlight   int
	// unreported are the partitions whose position the leader does not have. Refused ones wait out the backoff first.
	unreported, refused []protocol.TopicPartition
	// broken is set from a failed fetch until the backoff ends. The leader then gets every position again.
	broken bool
}

func (t *transition) follow(r *Replica) {
	r.Role = Follower
	leader := r.State().Leader
	if leader == protocol.NoBroker {
		return
	}
	f := t.fetchers[leader]
	if f == nil {
		f = &fetcher{}
		t.fetchers[leader] = f
	}
	f.partitions++
	f.unreported = append(f.unreported, r.Log.Partition)
	t.agenda.leaders = appendOnce(t.agenda.leaders, leader)
}

func (t *transition) unfollow(r *Replica) {
	if f := t.fetchers[r.State().Leader]; f != nil {
		f.partitions--
	}
}

// followerOf returns the replica only if it follows that leader.
func (b *Broker) followerOf(leader int32, tp protocol.TopicPartition) *Replica {
	if r := b.Replica(tp); r != nil && r.Role == Follower && r.State().Leader == leader {
		return r
	}
	return nil
}

// fetchFrom keeps one fetch waiting at a leader. It sends a second only to add partitions, which ends the first.
func (b *Broker) fetchFrom(ctx node.Context, leader int32) {
	f := b.fetchers[leader]
	if f.partitions == 0 {
		f.unreported = nil
	}
	if f.broken || f.partitions == 0 || f.inFlight > 0 && len(f.unreported) == 0 {
		return
	}
	positions := make([]protocol.ReplicaPosition, 0, len(f.unreported))
	for _, tp := range f.unreported {
		if r := b.followerOf(leader, tp); r != nil {
			positions = append(positions, protocol.ReplicaPosition{
				Partition: tp, TopicID: r.topic.ID, CurrentLeaderEpoch: r.State().LeaderEpoch, LastEpoch: r.Log.LatestEpoch(),
				LogStartOffset: r.Log.LogStartOffset(), HighWatermark: r.Log.HighWatermark(), LogEndOffset: r.Log.LogEndOffset(),
			})
		}
	}
	f.unreported = f.unreported[:0]
	f.inFlight++
	ctx.Call(node.Broker(leader), &protocol.ReplicaFetchRequest{
		BrokerEpoch: b.epoch, MaxWait: b.config.ReplicaFetchWaitMax, PartitionMaxBytes: b.config.ReplicaFetchMaxBytes, Positions: positions,
	}, replicaSocketTimeout+b.config.ReplicaFetchWaitMax)
}

func (b *Broker) onFetched(ctx node.Context, reply node.Reply) {
	leader := int32(reply.From)
	f := b.fetchers[leader]
	f.inFlight--
	b.agenda.leaders = append(b.agenda.leaders, leader)
	if response, answered := reply.Response.(*protocol.ReplicaFetchResponse); !answered {
		f.broken = true
	} else if len(response.Partitions) == 0 {
		ctx.Idle()
		return
	} else {
		b.copyPartitions(ctx, leader, response.Partitions)
	}
	if backoff := timer(fetchBackoffTimer, leader); (f.broken || len(f.refused) > 0) && ctx.Due(backoff) == sim.Never {
		ctx.After(backoff, b.config.ReplicaFetchBackoff)
	}
}

func (b *Broker) endFetchBackoff(leader int32) {
	f := b.fetchers[leader]
	f.unreported, f.refused = append(f.unreported, f.refused...), nil
	if f.broken {
		f.unreported, f.broken = nil, false
		for r := range b.Replicas() {
			if r.Role == Follower && r.State().Leader == leader {
				f.unreported = append(f.unreported, r.Log.Partition)
			}
		}
	}
	b.agenda.leaders = append(b.agenda.leaders, leader)
}

func (b *Broker) copyPartitions(ctx node.Context, leader int32, answers []protocol.ReplicatedPartition) {
	f := b.fetchers[leader]
	var facts node.Series
	for i := range answers {
		answer := &answers[i]
		r := b.followerOf(leader, answer.Partition)
		if r == nil || r.topic.ID != answer.TopicID || r.State().LeaderEpoch != answer.CurrentLeaderEpoch {
			continue
		}
		if answer.Error != protocol.None && answer.Error != protocol.OffsetOutOfRange {
			f.refused = append(f.refused, answer.Partition)
			continue
		}
		f.unreported = append(f.unreported, answer.Partition)
		if answer.FetchOffset != r.Log.LogEndOffset() {
			continue
		}
		if cut := applyAnswer(&r.Log, answer, ctx.Now); cut != nil {
			facts.Report(ctx, answer.Partition, fact.Fact{
				Kind: fact.LogTruncated, Level: fact.Warning, Broker: b.ID, From: cut.From, To: cut.To - 1, Count: cut.Records,
			})
		}
	}
	facts.Close(ctx)
}

// applyAnswer brings a follower's log closer to its leader's, and returns what it had to cut off.
func applyAnswer(log *partlog.Log, answer *protocol.ReplicatedPartition, now sim.Time) *partlog.Truncation {
	switch {
	case answer.Diverged != nil:
		return log.TruncateToLeader(answer.Diverged.Epoch, answer.Diverged.EndOffset)
	case answer.Error == protocol.None:
		log.Replicate(answer.Batches, answer.Epochs)
		log.SetHighWatermark(answer.HighWatermark)
		log.AdvanceLogStart(answer.LogStartOffset, partlog.LeaderStart, now)
	case answer.LogEndOffset < log.LogEndOffset():
		return log.TruncateTo(answer.LogEndOffset)
	default:
		log.RestartAt(answer.LogStartOffset)
	}
	return nil
}
