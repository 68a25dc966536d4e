package consumer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
)

const noEpoch int32 = -1

// need is what a partition lacks before it can be fetched.
type need uint8

const (
	needsNothing need = iota
	needsCommitted
	needsReset
	// needsValidation asks a new leader whether the log still reaches the position.
	needsValidation
)

// partition is one assigned partition.
type partition struct {
	protocol.TopicPartition
	need need
	// lookup is the call that will meet the need, or 0.
	lookup node.CallID
	// position is the next record that poll returns, or protocol.NoOffset; epoch is that of the record before it.
	position int64
	epoch    int32
	// handed is where the last poll left the position, or protocol.NoOffset before any has returned records.
	handed int64
	// origin says why the position was last set, or is about to be; a reset's strayed is the position it replaces.
	origin  fact.Cause
	strayed int64
	// committed is the last offset that the coordinator is known to have.
	committed   int64
	leader      int32
	leaderEpoch int32

	// fetched is what poll has yet to return. end is where the log ended for this consumer when it was fetched.
	fetched    []*record.Batch
	aborted    []protocol.AbortedTransaction
	end        int64
	reachedEnd bool
	toldRepeat bool
}

func (p *partition) about(f fact.Fact) fact.Fact {
	f.Topic, f.Partition = p.Topic, p.Partition
	return f
}

func (c *Consumer) partition(tp protocol.TopicPartition) *partition {
	low, high := 0, len(c.partitions)
	for low < high {
		middle := (low + high) / 2
		switch order := c.partitions[middle].Compare(tp); {
		case order == 0:
			return &c.partitions[middle]
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return nil
}

// assign replaces the assignment with a sorted one. A partition that stays keeps its position and its buffer.
func (c *Consumer) assign(ctx node.Context, assignment []protocol.TopicPartition) {
	if len(assignment) == 0 && len(c.partitions) == 0 {
		return
	}
	revoked := protocol.Without(c.Assigned(), assignment)
	c.markStopped(ctx, revoked)
	next := make([]partition, len(assignment))
	for i, tp := range assignment {
		if kept := c.partition(tp); kept != nil {
			next[i] = *kept
			continue
		}
		next[i] = partition{TopicPartition: tp, handed: protocol.NoOffset, committed: protocol.NoOffset, leader: protocol.NoBroker}
		c.forgetPosition(&next[i])
		c.follow(&next[i])
		c.markResumed(ctx, tp)
	}
	c.partitions = next
	c.fetcher.outdate()
	for _, tp := range revoked {
		c.dropFetched(tp)
		c.dropFromHand(tp)
	}
	if console := c.Options.Console; console != nil && !c.Options.subscribes() {
		for i := range c.partitions {
			c.startConsoleAt(ctx, &c.partitions[i], console.Offset)
		}
	}
}

// acceptGrant takes up what the group has assigned.
func (c *Consumer) acceptGrant(ctx node.Context, assignment []protocol.TopicPartition) {
	c.assign(ctx, assignment)
	for _, seek := range c.app.errand.seeks {
		if p := c.partition(seek.Partition); p != nil {
			c.seek(ctx, p, seek.Offset)
		}
	}
	if len(assignment) > 0 {
		c.member.everAssigned, c.app.errand.seeks = true, nil
	}
	for _, missing := range c.Metadata.Missing {
		c.tellOnce(ctx, missing.Topic, fact.Fact{Kind: fact.ConsumerStuck, Cause: fact.TopicMissing, Topic: missing.Topic})
	}
}

// forgetPosition makes a partition start as a new one does.
func (c *Consumer) forgetPosition(p *partition) {
	p.need, p.lookup, p.position, p.epoch, p.origin = needsCommitted, 0, protocol.NoOffset, noEpoch, c.resetCause()
	if c.Group() == "" {
		p.need = needsReset
	}
	c.dropFetched(p.TopicPartition)
}

// follow takes a partition's leader from the metadata. A position from before the leader's epoch has to be validated.
func (c *Consumer) follow(p *partition) {
	leader, epoch := protocol.NoBroker, p.leaderEpoch
	if image := c.Metadata.Image.Partition(p.TopicPartition); image != nil {
		leader, epoch = image.Leader, image.LeaderEpoch
	}
	if leader == p.leader && epoch == p.leaderEpoch {
		return
	}
	p.leader, p.leaderEpoch = leader, epoch
	if p.need != needsCommitted {
		p.lookup = 0
	}
	c.fetcher.outdate()
	c.validateIfOld(p)
}

func (c *Consumer) validateIfOld(p *partition) {
	if p.need == needsNothing && p.epoch != noEpoch && p.epoch < p.leaderEpoch {
		p.need = needsValidation
		c.dropFetched(p.TopicPartition)
	}
}

// moveTo sets a position by other means than reading.
func (c *Consumer) moveTo(ctx node.Context, p *partition, offset int64, epoch int32, origin fact.Cause) {
	p.need, p.lookup, p.position, p.epoch, p.origin, p.toldRepeat = needsNothing, 0, offset, epoch, origin, false
	c.dropFetched(p.TopicPartition)
	c.fetcher.outdate()
	c.validateIfOld(p)
	c.score(ctx, p, offset, origin)
}

// positions are what a commit stores.
func (c *Consumer) positions() []protocol.PartitionOffset {
	offsets := make([]protocol.PartitionOffset, 0, len(c.partitions))
	for i := range c.partitions {
		p := &c.partitions[i]
		if offset := c.committable(p); offset != protocol.NoOffset {
			offsets = append(offsets, protocol.PartitionOffset{Partition: p.TopicPartition, Offset: offset, LeaderEpoch: p.epoch})
		}
	}
	return offsets
}

// committable is the position or, where only finished work is stored, the first record still in hand.
func (c *Consumer) committable(p *partition) int64 {
	if c.Settings.StoreAfterProcessing {
		for i := range c.app.hand {
			if c.app.hand[i].Partition == p.TopicPartition {
				return c.app.hand[i].From
			}
		}
	}
	if c.Settings.Client == settings.Librdkafka {
		return p.handed // It stores an offset only when it hands a record over, not after a reset or a seek.
	}
	return p.position
}
