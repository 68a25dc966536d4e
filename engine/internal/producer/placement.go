package producer

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// placer remembers where records without a key have been going.
type placer struct {
	chosen    bool
	partition int32
	bytes     int
	since     sim.Time
	// picks counts round-robin turns and random draws.
	picks int64
}

// place chooses a record's partition, and says whether its bytes count towards the next sticky switch.
func (p *Producer) place(ctx node.Context, r *record.Record) (partition int32, sticky bool) {
	config, state := &p.Settings, &p.placer
	partitions := len(p.batches.topic.Partitions)
	if config.KeyDecides(r.Key.Text, !r.Key.Present) {
		return config.Hash.Partition(r.Key.Text, partitions), false
	}
	if int(state.partition) >= partitions {
		state.chosen = false
	}
	switch config.Keyless {
	case settings.RoundRobin:
		state.picks++
		return p.batches.available[int((state.picks-1)%int64(len(p.batches.available)))], false
	case settings.Random:
		return p.pick(ctx, nil), false
	case settings.StickyTime:
		if !state.chosen || ctx.Now.Sub(state.since) >= config.StickyPartitioningLinger ||
			p.batches.leader(state.partition) == protocol.NoBroker {
			state.chosen, state.partition, state.since = true, p.pick(ctx, nil), ctx.Now
		}
		return state.partition, false
	default:
		if !state.chosen {
			p.switchPartition(ctx)
		}
		p.stuck(ctx, 0)
		return state.partition, true
	}
}

// stuck counts bytes sent to the sticky partition. The Java client moves on after batch.size bytes, but waits for
// an unfinished batch to fill, up to twice that. Sending a batch is no reason to move.
func (p *Producer) stuck(ctx node.Context, bytes int) {
	state, limit := &p.placer, max(p.Settings.BatchSize, 1)
	state.bytes += bytes
	if state.bytes >= 2*limit || state.bytes >= limit && !p.batches.queues[state.partition].hasUnfinished() {
		p.switchPartition(ctx)
	}
}

// switchPartition favours partitions with few batches waiting, so that a slow broker gets less.
func (p *Producer) switchPartition(ctx node.Context) {
	weights, longest := make([]int, len(p.batches.available)), 0
	for i, partition := range p.batches.available {
		weights[i] = p.batches.queues[partition].unsent()
		longest = max(longest, weights[i])
	}
	for i := range weights {
		weights[i] = longest + 1 - weights[i]
	}
	p.placer.chosen, p.placer.partition, p.placer.bytes = true, p.pick(ctx, weights), 0
}

// pick draws an available partition, evenly when there are no weights.
func (p *Producer) pick(ctx node.Context, weights []int) int32 {
	p.placer.picks++
	available := p.batches.available
	if weights == nil {
		return available[ctx.Choose(len(available), "partition", p.placer.picks)]
	}
	total := 0
	for _, weight := range weights {
		total += weight
	}
	index := 0
	for draw := ctx.Choose(total, "partition", p.placer.picks); draw >= weights[index]; index++ {
		draw -= weights[index]
	}
	return available[index]
}
