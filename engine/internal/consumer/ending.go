package consumer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// closeTimeout is how long close() waits for its last commit and its leave.
const closeTimeout = 30 * sim.Second

// Close finishes the records in hand, commits if auto-commit is on, leaves the group and exits. It is done when
// Running is false.
func (c *Consumer) Close(ctx node.Context) {
	if c.life != alive {
		return
	}
	c.life = closing
	c.thaw(ctx)
	c.advance(ctx)
	if c.Running() && c.app.stage == working {
		c.report(ctx, fact.Fact{Kind: fact.ConsumerClosing, Count: c.app.inHand})
	}
}

func (c *Consumer) beginShutdown(ctx node.Context) {
	c.life, c.app.stage, c.app.closeBy = closing, committingLast, ctx.Now.Add(closeTimeout)
	if c.CommitMode == CommitAuto && c.mayCommit() {
		c.startCommit(ctx, c.positions(), lastCommit)
	}
}

func (c *Consumer) shutDown(ctx node.Context) bool {
	patient := ctx.Now < c.app.closeBy
	switch {
	case patient && (c.committer.active() || c.member.leaving):
		return false
	case c.app.stage == committingLast:
		c.dropCommit(ctx)
		c.reportEnd(ctx, fact.Fact{Kind: fact.ConsumerClosed})
		c.leave(ctx)
		c.app.stage = leavingGroup
	default:
		c.end(ctx, closed)
	}
	return true
}

// Crash kills the process: no commit, no leave.
func (c *Consumer) Crash(ctx node.Context) {
	if c.Running() && c.app.stage == working && c.app.hungAt == 0 {
		c.finishDue(ctx)
	}
	if !c.Running() {
		return
	}
	stall := text.M("consumer.stall.idle")
	if partitions := text.S("partitions", protocol.ListPartitions(c.Assigned())); len(c.partitions) > 0 {
		if stall = text.M("consumer.stall.consumer", partitions); c.speaksClassic() {
			stall = text.M("consumer.stall.classic", partitions, text.D("duration", c.Settings.SessionTimeout))
		}
	}
	c.reportEnd(ctx, fact.Fact{Kind: fact.ConsumerCrashed, Level: fact.Warning, More: []text.Arg{text.Sub("stall", stall)}})
	c.end(ctx, crashed)
}

// die is the application meeting an exception that it cannot go on from. The fact adds what is known about why.
func (c *Consumer) die(ctx node.Context, exception protocol.Exception, why fact.Fact) {
	c.Error = exception
	why.Kind, why.Level, why.Error = fact.ConsumerDied, fact.Warning, exception.Name
	c.report(ctx, why)
	c.end(ctx, crashed)
}

func (c *Consumer) end(ctx node.Context, how life) {
	for i := range c.partitions {
		if p := &c.partitions[i]; p.committed != protocol.NoOffset {
			c.score(ctx, p, p.committed, fact.CommittedAhead)
		}
	}
	c.lastPositions = make(map[protocol.TopicPartition]int64, len(c.partitions))
	for i := range c.partitions {
		c.lastPositions[c.partitions[i].TopicPartition] = c.partitions[i].position
	}
	c.assign(ctx, nil)
	c.life, c.member.state, c.app.hand, c.app.inHand, c.app.hungAt = how, outside, nil, 0, 0
	c.Job.stop(ctx.Now)
	ctx.Kill(ctx.Self)
}

// reportEnd tells what a close or a crash leaves behind.
func (c *Consumer) reportEnd(ctx node.Context, end fact.Fact) {
	var places []text.Message
	for i := range c.partitions {
		p := &c.partitions[i]
		var done observer.Ranges
		for _, run := range c.history[p.TopicPartition] {
			done.Add(observer.Range{From: max(run.From, p.committed), To: run.To})
		}
		if end.Count += done.Count(); len(done) > 0 {
			offsets := fact.Offsets(done[0].From, done[len(done)-1].To-1)
			places = append(places, text.M("consumer.stretch", text.S("partition", p.String()), text.Sub("offsets", offsets)))
		}
	}
	repeat := text.M("consumer.repeat.none")
	switch {
	case c.Group() == "":
		repeat = text.M("consumer.repeat.no-group")
	case end.Count > 0:
		repeat = text.M("consumer.repeat.some", text.N("count", end.Count), text.Sub("places", text.Shorten(places)...))
	}
	end.Cause, end.More = c.memberKind(), append(end.More, text.Sub("repeat", repeat))
	if end.Kind == fact.ConsumerClosed && end.Cause == fact.AsDynamicMember && !c.Coordinator.Known {
		end.Cause = fact.WithoutCoordinator
	}
	c.report(ctx, end)
}
