package consumer

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Phase is what a consumer is doing, in one word.
type Phase uint8

// The phases.
const (
	// Connecting is looking for a broker or the group's coordinator.
	Connecting Phase = iota
	Joining
	Syncing
	// Polling is waiting for records or, if the consumer is manual or scheduled, for its next turn.
	Polling
	Working
	Committing
	Hung
	Closing
	Closed
	Crashed
)

// Phase says what the consumer is doing.
func (c *Consumer) Phase() Phase {
	switch stage := c.app.stage; {
	case c.life == crashed:
		return Crashed
	case c.life == closed:
		return Closed
	case c.life == closing:
		return Closing
	case c.app.hungAt != 0:
		return Hung
	case stage == working:
		return Working
	case stage != polling:
		return Committing
	case c.member.state == joining:
		return Joining
	case c.member.state == syncing:
		return Syncing
	case c.Metadata.Image == nil || c.Outside():
		return Connecting
	case c.Job.RunStart != 0:
		return Working
	default:
		return Polling
	}
}

// Outside reports whether a consumer that subscribes is not in its group, as far as it knows.
func (c *Consumer) Outside() bool { return c.Options.subscribes() && c.member.state == outside }

// MemberID is the consumer's id in its group, or empty.
func (c *Consumer) MemberID() string { return c.member.id }

// Subscription lists the topics that the consumer subscribes to.
func (c *Consumer) Subscription() []string { return c.member.topics }

// Assigned lists, in order, the partitions that the consumer takes for its own.
func (c *Consumer) Assigned() []protocol.TopicPartition {
	assigned := make([]protocol.TopicPartition, len(c.partitions))
	for i := range c.partitions {
		assigned[i] = c.partitions[i].TopicPartition
	}
	return assigned
}

// Position is the next record that poll would return from a partition, or would have when the process ended.
func (c *Consumer) Position(tp protocol.TopicPartition) (offset int64, known bool) {
	offset, known = c.lastPositions[tp]
	if p := c.partition(tp); p != nil {
		offset, known = p.position, true
	}
	return offset, known && offset != protocol.NoOffset
}

// Offsets are the records of a partition that this process has processed, in that order. The caller must not change
// them.
func (c *Consumer) Offsets(tp protocol.TopicPartition) []observer.Range { return c.history[tp] }

// Timers are the consumer's countdowns. One that is not running is sim.Never.
type Timers struct {
	AutoCommit sim.Time
	// PollDeadline is when max.poll.interval.ms runs out.
	PollDeadline sim.Time
	// WorkEnds is when the records of the last poll, or a scheduled run, will be done.
	WorkEnds sim.Time
	NextRun  sim.Time
}

// Timers reads the countdowns.
func (c *Consumer) Timers(ctx node.Context) Timers {
	timers := Timers{
		AutoCommit: c.NextAutoCommit(), PollDeadline: ctx.Due(pollDeadlineTimer),
		WorkEnds: sim.Never, NextRun: sim.Never,
	}
	switch {
	case !c.Running() || c.app.hungAt != 0:
	case c.app.stage == working:
		timers.WorkEnds = c.workEnds()
	case c.Job.RunStart != 0:
		timers.WorkEnds = c.Job.RunStart.Add(c.Options.Takes)
	case c.Options.Every > 0:
		timers.NextRun = c.Job.NextStart
	}
	return timers
}
