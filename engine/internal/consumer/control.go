package consumer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// ManualPollTimeout is how long a poll by hand waits for records.
const ManualPollTimeout = 10 * sim.Second

// errand is what the learner has asked the application's thread to do.
type errand struct {
	// pollBy and commitBy are when to give up, or 0.
	pollBy, commitBy sim.Time
	offsets          []protocol.PartitionOffset
	outcome          protocol.Exception
	// seeks wait for the first assignment.
	seeks []protocol.PartitionOffset
}

func (e *errand) deadline() sim.Time {
	if at := max(e.pollBy, e.commitBy); at != 0 {
		return at
	}
	return sim.Never
}

// Busy reports whether a Poll or a Commit is still under way.
func (c *Consumer) Busy() bool {
	app := &c.app
	return c.Running() && app.hungAt == 0 &&
		(app.errand.deadline() != sim.Never || app.stage == committingByHand || c.Options.ManualPoll && app.stage != polling)
}

// Outcome is the exception that the last Commit ended in, or nil.
func (c *Consumer) Outcome() error {
	if c.app.errand.outcome.IsZero() {
		return nil
	}
	return c.app.errand.outcome
}

func (c *Consumer) name() text.Arg { return text.S("name", c.Options.Name) }

func (c *Consumer) checkResponsive() error {
	switch {
	case c.life != alive:
		return text.M("consumer.not-running", c.name())
	case c.app.hungAt != 0:
		return text.M("consumer.is-hung", c.name())
	case c.Busy():
		return text.M("consumer.is-busy", c.name())
	default:
		return nil
	}
}

// Poll makes a manual consumer take and process one poll's records.
func (c *Consumer) Poll(ctx node.Context) error {
	if err := c.checkResponsive(); err != nil {
		return err
	}
	if !c.Options.ManualPoll {
		return text.M("consumer.not-manual", c.name())
	}
	c.app.errand.pollBy, c.app.errand.outcome = ctx.Now.Add(ManualPollTimeout), protocol.Exception{}
	c.advance(ctx)
	return nil
}

// Commit commits these offsets, or the positions if there are none, once the thread is between two polls.
func (c *Consumer) Commit(ctx node.Context, offsets []protocol.PartitionOffset) error {
	if err := c.checkResponsive(); err != nil {
		return err
	}
	if c.Group() == "" {
		return text.M("consumer.has-no-group", c.name())
	}
	offsets = slices.Clone(offsets)
	for i := range offsets {
		if offsets[i].Offset < 0 {
			return text.M("consumer.negative-offset")
		}
		offsets[i].LeaderEpoch = noEpoch
	}
	errand := &c.app.errand
	errand.commitBy, errand.offsets, errand.outcome = ctx.Now.Add(c.Settings.DefaultAPITimeout), offsets, protocol.Exception{}
	c.advance(ctx)
	return nil
}

// runErrand reports whether the thread has left poll to commit. A consumer that is still joining waits for that.
func (c *Consumer) runErrand(ctx node.Context) bool {
	errand := &c.app.errand
	if errand.pollBy <= ctx.Now {
		errand.pollBy = 0
	}
	if errand.commitBy == 0 || !c.settled() && ctx.Now < errand.commitBy {
		return false
	}
	offsets := errand.offsets
	if offsets == nil {
		offsets = c.positions()
	}
	errand.commitBy, errand.offsets, c.app.polledAt = 0, nil, ctx.Now
	c.commitAndWait(ctx, offsets, committingByHand)
	return true
}

// Seek sets a position. Before a new member has been given partitions, it waits for them.
func (c *Consumer) Seek(ctx node.Context, tp protocol.TopicPartition, offset int64) error {
	switch p := c.partition(tp); {
	case c.life != alive:
		return text.M("consumer.not-running", c.name())
	case offset < 0:
		return text.M("consumer.negative-offset")
	case p != nil:
		c.autoCommit(ctx)
		c.seek(ctx, p, offset)
	case !c.member.everAssigned && slices.Contains(c.member.topics, tp.Topic):
		c.app.errand.seeks = append(c.app.errand.seeks, protocol.PartitionOffset{Partition: tp, Offset: offset})
	default:
		return text.M("consumer.not-assigned", c.name(), text.S("partition", tp.String()))
	}
	c.advance(ctx)
	return nil
}

func (c *Consumer) seek(ctx node.Context, p *partition, offset int64) {
	c.report(ctx, p.about(fact.Fact{Kind: fact.PositionMoved, Cause: fact.FromSeek, From: offset, To: offset}))
	c.moveTo(ctx, p, offset, noEpoch, fact.FromSeek)
}

// Hang freezes the application's thread. The client's background work, such as heartbeats, goes on.
func (c *Consumer) Hang(ctx node.Context) error {
	if c.life != alive {
		return text.M("consumer.not-running", c.name())
	}
	if c.app.hungAt != 0 {
		return nil
	}
	if c.advance(ctx); !c.Running() {
		return nil
	}
	if c.inPoll() {
		c.app.polledAt = ctx.Now
	}
	c.app.hungAt = ctx.Now
	c.report(ctx, fact.Fact{
		Kind: fact.ConsumerHung, Cause: c.memberKind(), Level: fact.Warning, Duration: int64(c.Settings.MaxPollInterval),
	})
	c.advance(ctx)
	return nil
}

// Resume lets a hung thread go on.
func (c *Consumer) Resume(ctx node.Context) error {
	switch {
	case c.life != alive:
		return text.M("consumer.not-running", c.name())
	case c.app.hungAt == 0:
		return text.M("consumer.not-hung", c.name())
	}
	c.report(ctx, fact.Fact{Kind: fact.ConsumerResumed})
	c.thaw(ctx)
	c.advance(ctx)
	return nil
}

func (c *Consumer) thaw(ctx node.Context) {
	if app := &c.app; app.hungAt != 0 {
		app.recordDoneAt, app.hungAt = app.recordDoneAt.Add(ctx.Now.Sub(app.hungAt)), 0
		if app.stage == polling {
			app.polledAt = ctx.Now
		}
	}
}
