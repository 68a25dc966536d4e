package broker

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// The leader's side of replication. A follower's position stays in force until the leader answers for that
// partition, so a fetch costs nothing for the partitions that have no news. New records and errors end the wait.
// A new high watermark or log start goes with the next answer, at most replica.fetch.wait.max.ms later.

// session is one follower's fetching.
type session struct {
	// parked is the fetch that waits for news; its Call is 0 when there is none.
	parked node.Caller
	// since anchors the grid of empty fetches.
	since             sim.Time
	lastFetchAt       sim.Time
	partitionMaxBytes int
	// news lists the partitions to answer for, and verdicts the errors and divergences.
	news     []protocol.TopicPartition
	verdicts []protocol.ReplicatedPartition
	urgent   bool
}

type urgency bool

const (
	eventually urgency = false
	atOnce     urgency = true
)

func (b *Broker) serveFollower(ctx node.Context, caller node.Caller, request *protocol.ReplicaFetchRequest) {
	follower := int32(caller.From)
	s := b.sessions[follower]
	if s == nil {
		s = &session{}
		b.sessions[follower] = s
	}
	if s.parked.Call != 0 {
		ctx.Respond(s.parked, noNews) // The follower has taken on more partitions meanwhile.
	}
	s.parked, s.lastFetchAt, s.partitionMaxBytes = caller, ctx.Now, request.PartitionMaxBytes
	if len(request.Positions) == 0 {
		ctx.Idle()
	} else {
		s.since = ctx.Now
	}
	for i := range request.Positions {
		if verdict, refused := b.takePosition(ctx, follower, request.BrokerEpoch, &request.Positions[i]); refused {
			s.verdicts, s.urgent = append(s.verdicts, verdict), true
		}
	}
	if s.urgent {
		b.agenda.followers = appendOnce(b.agenda.followers, follower)
	} else {
		ctx.Park(timer(followerWaitTimer, follower), s.since, request.MaxWait)
	}
}

var noNews = &protocol.ReplicaFetchResponse{}

func (b *Broker) takePosition(ctx node.Context, follower int32, brokerEpoch int64, position *protocol.ReplicaPosition) (
	verdict protocol.ReplicatedPartition, refused bool,
) {
	verdict = protocol.ReplicatedPartition{
		Partition: position.Partition, TopicID: position.TopicID,
		CurrentLeaderEpoch: position.CurrentLeaderEpoch, FetchOffset: position.LogEndOffset,
	}
	r, err := b.leader(position.Partition, position.CurrentLeaderEpoch)
	if err == protocol.None && (r.topic.ID != position.TopicID || r.progress(follower) == nil) {
		err = protocol.UnknownTopicOrPartition
	}
	if verdict.Error = err; err != protocol.None {
		return verdict, true
	}
	log, p := &r.Log, r.progress(follower)
	if p.fetching = judge(log, position, &verdict); !p.fetching {
		return verdict, true
	}
	p.noteFetch(ctx.Now, position.LogEndOffset, log.LogEndOffset())
	p.brokerEpoch, p.logStartOffset = brokerEpoch, position.LogStartOffset
	b.expandISR(r, p)
	b.raiseHighWatermark(ctx, r)
	if position.LogEndOffset < log.LogEndOffset() {
		b.tellFollower(r, p, atOnce)
	} else if position.HighWatermark < log.HighWatermark() || position.LogStartOffset < log.LogStartOffset() {
		b.tellFollower(r, p, eventually)
	}
	return verdict, false
}

// judge reports whether the follower's log is a prefix of the leader's. If not, the verdict says how to mend it.
func judge(log *partlog.Log, position *protocol.ReplicaPosition, verdict *protocol.ReplicatedPartition) bool {
	verdict.LogStartOffset, verdict.LogEndOffset = log.LogStartOffset(), log.LogEndOffset()
	epoch, end := log.EndOfEpoch(position.LastEpoch)
	switch offset := position.LogEndOffset; {
	case offset < log.LogStartOffset():
		verdict.Error = protocol.OffsetOutOfRange
	case epoch != partlog.NoEpoch && (epoch < position.LastEpoch || end < offset):
		verdict.Diverged = &protocol.EpochEnd{Epoch: epoch, EndOffset: end}
	case offset > log.LogEndOffset():
		verdict.Error = protocol.OffsetOutOfRange
	default:
		return true
	}
	return false
}

// noteGrowth is called when a leader has appended. Whoever had everything was caught up as of its last fetch.
func (b *Broker) noteGrowth(r *Replica, oldEnd int64) {
	for i := range r.Followers {
		if p := &r.Followers[i]; p.fetching && p.LogEndOffset == oldEnd {
			p.caughtUpAt = max(p.caughtUpAt, b.sessions[p.Broker].lastFetchAt)
		}
	}
	b.tellFollowers(r, atOnce)
}

func (b *Broker) tellFollowers(r *Replica, when urgency) {
	for i := range r.Followers {
		b.tellFollower(r, &r.Followers[i], when)
	}
}

// tellFollower puts a partition into the next answer. A follower that is not fetching it learns all when it does.
func (b *Broker) tellFollower(r *Replica, p *Progress, when urgency) {
	if !p.fetching {
		return
	}
	s := b.sessions[p.Broker]
	if !p.queued {
		p.queued, s.news = true, append(s.news, r.Log.Partition)
	}
	if when == atOnce && !s.urgent {
		s.urgent = true
		b.agenda.followers = appendOnce(b.agenda.followers, p.Broker)
	}
}

// replicaResponseMaxBytes is replica.fetch.response.max.bytes.
const replicaResponseMaxBytes = 10 << 20

func (b *Broker) answerFollower(ctx node.Context, follower int32) {
	s := b.sessions[follower]
	caller := s.parked
	if caller.Call == 0 {
		return
	}
	s.parked = node.Caller{}
	ctx.Cancel(timer(followerWaitTimer, follower))
	if len(s.news) == 0 && len(s.verdicts) == 0 {
		ctx.Idle()
		ctx.Respond(caller, noNews)
		return
	}
	ctx.Busy()
	partitions := append(make([]protocol.ReplicatedPartition, 0, len(s.verdicts)+len(s.news)), s.verdicts...)
	bytes, answered := 0, 0
	for ; answered < len(s.news) && bytes < replicaResponseMaxBytes; answered++ {
		if r := b.Replica(s.news[answered]); r != nil {
			var read int
			partitions, read = r.readFor(follower, partitions, s.partitionMaxBytes)
			bytes += read
		}
	}
	s.news, s.verdicts = append(s.news[:0], s.news[answered:]...), nil
	s.urgent = len(s.news) > 0
	ctx.Respond(caller, &protocol.ReplicaFetchResponse{Partitions: partitions})
}

// readFor adds what a follower is owed to a response.
func (r *Replica) readFor(follower int32, response []protocol.ReplicatedPartition, maxBytes int) ([]protocol.ReplicatedPartition, int) {
	p, log := r.progress(follower), &r.Log
	if p == nil {
		return response, 0
	}
	owed := p.fetching
	p.fetching, p.queued = false, false
	if !owed {
		return response, 0
	}
	answer, bytes := protocol.ReplicatedPartition{
		Partition: log.Partition, TopicID: r.topic.ID, CurrentLeaderEpoch: r.leaderEpoch, FetchOffset: p.LogEndOffset,
		LogStartOffset: log.LogStartOffset(), HighWatermark: log.HighWatermark(), LogEndOffset: log.LogEndOffset(), Epochs: log.Epochs(),
	}, 0
	if p.LogEndOffset < log.LogStartOffset() {
		answer.Error = protocol.OffsetOutOfRange
	} else {
		answer.Batches, bytes = log.Read(p.LogEndOffset, log.LogEndOffset(), maxBytes, true)
	}
	return append(response, answer), bytes
}
