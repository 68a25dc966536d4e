package broker

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Progress is what a leader knows of one follower: only what its fetches have said.
type Progress struct {
	Broker int32
	// LogEndOffset is -1 until the follower has fetched in this leader epoch.
	LogEndOffset int64

	logStartOffset int64
	brokerEpoch    int64
	// caughtUpAt is when it last had all that the leader had. It is stale while it still does.
	caughtUpAt sim.Time
	// lastFetchAt and leaderEndThen let a follower that is always one fetch behind count as caught up.
	lastFetchAt   sim.Time
	leaderEndThen int64
	// fetching is set while its position waits for an answer, and queued once it is in its session's list for one.
	fetching, queued bool
}

// trackFollowers matches Followers to the replica list. A member of the ISR starts with a full allowance of time.
func (r *Replica) trackFollowers(now sim.Time) {
	state := r.State()
	followers := make([]Progress, 0, len(state.Replicas)-1)
	for _, id := range state.Replicas {
		switch known := r.progress(id); {
		case id == r.Broker:
		case known != nil:
			followers = append(followers, *known)
		case slices.Contains(state.ISR, id):
			followers = append(followers, Progress{Broker: id, LogEndOffset: -1, caughtUpAt: now})
		default:
			followers = append(followers, Progress{Broker: id, LogEndOffset: -1})
		}
	}
	r.Followers = followers
}

func (r *Replica) progress(follower int32) *Progress {
	for i := range r.Followers {
		if r.Followers[i].Broker == follower {
			return &r.Followers[i]
		}
	}
	return nil
}

func (p *Progress) noteFetch(now sim.Time, offset, leaderEnd int64) {
	if offset >= leaderEnd {
		p.caughtUpAt = now
	} else if offset >= p.leaderEndThen {
		p.caughtUpAt = max(p.caughtUpAt, p.lastFetchAt)
	}
	p.LogEndOffset, p.lastFetchAt, p.leaderEndThen = offset, now, leaderEnd
}

// laggingAt is when a follower will have been behind for too long. How many records it lacks plays no part.
func (b *Broker) laggingAt(r *Replica, p *Progress) sim.Time {
	if p.LogEndOffset == r.Log.LogEndOffset() {
		return sim.Never
	}
	return p.caughtUpAt.Add(b.config.ReplicaLagTimeMax).Add(1)
}

// DropsAt is the check at which the leader will take a follower out of the ISR unless it catches up, or sim.Never.
func (b *Broker) DropsAt(env *node.Env, r *Replica, follower int32) sim.Time {
	p, check := r.progress(follower), env.Peek(node.Broker(b.ID)).Due(node.Timer{Kind: isrTimer})
	if p == nil || !r.inMaximalISR(follower) || check == sim.Never || b.laggingAt(r, p) == sim.Never {
		return sim.Never
	}
	for check < b.laggingAt(r, p) {
		check = check.Add(b.config.ReplicaLagTimeMax / 2)
	}
	return check
}

// mayJoin requires the follower's very process to be unfenced: a restarted one may have less than was reported.
func (b *Broker) mayJoin(p *Progress) bool {
	broker := b.image.Broker(p.Broker)
	return broker.Active() && broker.Epoch == p.brokerEpoch
}

// inMaximalISR counts a follower from when it is proposed until its removal is confirmed, because the controller
// may elect it at any time in between.
func (r *Replica) inMaximalISR(follower int32) bool {
	return slices.Contains(r.State().ISR, follower) || r.proposal != nil && r.proposal.Joiner == follower
}

// raiseHighWatermark moves it to the smallest log end in the ISR. It also waits for followers that are about to
// join, who under a steady load could otherwise never reach it. Below min.insync.replicas it stands still.
func (b *Broker) raiseHighWatermark(ctx node.Context, r *Replica) {
	r.heldForJoiner = false
	if r.underMinISR() {
		return
	}
	offset := r.Log.LogEndOffset()
	for i := range r.Followers {
		switch p := &r.Followers[i]; {
		case p.LogEndOffset >= offset:
		case r.inMaximalISR(p.Broker):
			offset = p.LogEndOffset
		case ctx.Now < b.laggingAt(r, p) && b.mayJoin(p):
			offset, r.heldForJoiner = p.LogEndOffset, true
		}
	}
	if offset > r.Log.HighWatermark() {
		r.Log.SetHighWatermark(offset)
		b.tellFollowers(r, eventually)
		b.advance(ctx, r)
	}
}

// expandISR proposes a follower that has reached both the high watermark and the start of this leader's epoch.
func (b *Broker) expandISR(r *Replica, p *Progress) {
	if r.proposal == nil && !r.inMaximalISR(p.Broker) &&
		p.LogEndOffset >= max(r.Log.HighWatermark(), r.epochStartOffset) && b.mayJoin(p) {
		b.propose(r, append(slices.Clone(r.State().ISR), p.Broker), p.Broker, p.brokerEpoch)
	}
}

// checkISRs proposes to drop the followers that have been behind for longer than replica.lag.time.max.ms.
func (b *Broker) checkISRs(ctx node.Context) {
	ctx.Idle()
	for r := range b.Replicas() {
		if r.heldForJoiner {
			ctx.Busy()
			b.raiseHighWatermark(ctx, r)
		}
		if b.nextShrink(r) > ctx.Now {
			continue
		}
		ctx.Busy()
		b.propose(r, slices.DeleteFunc(slices.Clone(r.State().ISR), func(id int32) bool {
			return id != b.ID && ctx.Now >= b.laggingAt(r, r.progress(id))
		}), protocol.NoBroker, noEpoch)
	}
}

func (b *Broker) nextShrink(r *Replica) sim.Time {
	next := sim.Never
	for i := range r.Followers {
		if p := &r.Followers[i]; r.proposal == nil && r.inMaximalISR(p.Broker) {
			next = min(next, b.laggingAt(r, p))
		}
	}
	return next
}

func (b *Broker) nextISRChange(r *Replica) sim.Time {
	if r.heldForJoiner {
		return 0
	}
	return b.nextShrink(r)
}

func (b *Broker) propose(r *Replica, isr []int32, joiner int32, joinerEpoch int64) {
	slices.Sort(isr)
	r.proposal = &protocol.ISRChange{
		Partition: r.Log.Partition, TopicID: r.topic.ID, PartitionEpoch: r.State().PartitionEpoch,
		ISR: isr, Joiner: joiner, JoinerEpoch: joinerEpoch,
	}
	b.agenda.proposals = append(b.agenda.proposals, *r.proposal)
}

// onAlterPartitionReply asks again after silence: the controller may have agreed, so the proposals must stand.
func (b *Broker) onAlterPartitionReply(ctx node.Context, reply node.Reply, request *protocol.AlterPartitionRequest) {
	response, answered := reply.Response.(*protocol.ControllerResponse)
	if !answered {
		ctx.Call(node.Controller, request, controllerTimeout)
		return
	}
	b.applyImage(ctx, response.Image)
	for _, change := range request.Changes {
		r := b.Replica(change.Partition)
		if r != nil && r.proposal != nil && r.proposal.PartitionEpoch == change.PartitionEpoch && r.topic.ID == change.TopicID {
			r.proposal = nil
			b.reviewISR(ctx, r)
		}
	}
}

// reviewISR follows any change to who is, or may be, in the ISR. Followers outside it are asked where they are.
func (b *Broker) reviewISR(ctx node.Context, r *Replica) {
	b.raiseHighWatermark(ctx, r)
	for i := range r.Followers {
		if p := &r.Followers[i]; !r.inMaximalISR(p.Broker) {
			b.tellFollower(r, p, atOnce)
		}
	}
}
