package consumer

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// This file tells the observer and the learner what the consumer does. Nothing here changes what it does.

func (c *Consumer) displayName() string { return cmp.Or(c.Options.Name, c.Settings.ClientID) }

func (c *Consumer) report(ctx node.Context, f fact.Fact) {
	f.Client, f.Group = c.displayName(), c.Group()
	ctx.Report(f)
}

func (c *Consumer) tellOnce(ctx node.Context, subject string, trouble fact.Fact) {
	if story := string(trouble.Cause) + subject; !slices.Contains(c.told, story) {
		c.told, trouble.Level = append(c.told, story), fact.Warning
		c.report(ctx, trouble)
	}
}

func (c *Consumer) tellWrongAddress(ctx node.Context, id int32) {
	if broker := c.Metadata.Image.Broker(id); broker != nil {
		c.tellOnce(ctx, broker.Host, fact.Fact{
			Kind: fact.ConsumerStuck, Cause: fact.AddressIsWrong, Broker: id,
			More: []text.Arg{text.S("host", broker.Host), text.N("port", broker.Port)},
		})
	}
}

// reportStart tells where reading starts. After a consumer's first time, a start from a commit is routine.
func (c *Consumer) reportStart(ctx node.Context, partitions []*partition) {
	if len(partitions) == 0 || c.Options.Console != nil && !c.Options.subscribes() {
		return
	}
	first := partitions[0]
	start := first.about(fact.Fact{
		Kind: fact.ReadingStarts, Cause: first.origin, From: first.position, To: first.position,
		Count: int64(len(partitions)), Duration: int64(c.Settings.ResetDuration),
	})
	if story := string(start.Cause); slices.Contains(c.told, story) {
		start.Level = fact.Routine
	} else {
		c.told = append(c.told, story)
	}
	var places []text.Message
	for _, p := range partitions {
		places = append(places, text.M("consumer.place", text.S("partition", p.String()), text.N("offset", p.position)))
	}
	start.More = []text.Arg{text.Sub("places", text.Shorten(places)...)}
	c.report(ctx, start)
}

func (c *Consumer) reportJump(ctx node.Context, p *partition, from, to int64, cause fact.Cause) {
	c.report(ctx, p.about(fact.Fact{
		Kind: fact.PositionMoved, Cause: cause, Level: fact.Warning, From: from, To: to,
		More: []text.Arg{text.S("reset", c.Settings.AutoOffsetReset.String())},
	}))
}

// score notes that the group's next record in a partition is at this offset, and tells of those that it passes over.
func (c *Consumer) score(ctx node.Context, p *partition, offset int64, cause fact.Cause) {
	if c.Group() == "" {
		return
	}
	group, log := ctx.Observer.Group(c.Group()), ctx.Observer.Partitions[p.TopicPartition]
	var skipped observer.Ranges
	if progress := group.Partitions[p.TopicPartition]; progress != nil && log != nil {
		skipped = log.Records.Within(observer.Range{From: progress.Passed.To, To: offset})
	}
	group.Moved(p.TopicPartition, offset)
	if len(skipped) == 0 {
		return
	}
	if cause != fact.CommittedAhead && cause != fact.FromCommitted && cause != fact.FromSeek {
		cause = ""
	}
	c.report(ctx, p.about(fact.Fact{
		Kind: fact.RecordsMissed, Cause: cause, Level: fact.Warning,
		From: skipped[0].From, To: skipped[len(skipped)-1].To - 1, Count: skipped.Count(),
	}))
}

func (c *Consumer) scoreWork(ctx node.Context, tp protocol.TopicPartition, run observer.Range, waited ages) {
	if c.Group() == "" {
		return
	}
	group := ctx.Observer.Group(c.Group())
	group.Published(run.Len(), waited.sum, waited.longest)
	if progress := group.Partitions[tp]; progress != nil && run.From < progress.Passed.To {
		c.reportRepeats(ctx, tp, run, progress)
	}
	group.Did(c.displayName(), tp, run)
}

// reportRepeats tells, at the first of them, of all the records that the consumer is about to process again.
func (c *Consumer) reportRepeats(ctx node.Context, tp protocol.TopicPartition, run observer.Range, progress *observer.Progress) {
	p := c.partition(tp)
	if p == nil || p.toldRepeat || len(progress.Done.Within(run)) == 0 {
		return
	}
	p.toldRepeat = true
	again := progress.Done.Within(observer.Range{From: run.From, To: progress.Passed.To})
	repeat := p.about(fact.Fact{
		Kind: fact.RecordsRepeated, Level: fact.Warning, From: again[0].From, To: again[len(again)-1].To - 1, Count: again.Count(),
	})
	if p.origin == fact.FromCommitted || p.origin == fact.FromSeek || p.origin == fact.FromTruncation {
		repeat.Cause = p.origin
	}
	c.report(ctx, repeat)
}

func (c *Consumer) markStopped(ctx node.Context, partitions []protocol.TopicPartition) {
	if !c.Options.subscribes() {
		return
	}
	stillness := &ctx.Observer.Group(c.Group()).Stillness
	for _, tp := range partitions {
		stillness.Stopped(c.displayName(), tp, cmp.Or(c.app.hungAt, ctx.Now))
	}
}

func (c *Consumer) markResumed(ctx node.Context, tp protocol.TopicPartition) {
	if !c.Options.subscribes() {
		return
	}
	if standstill, ended := ctx.Observer.Group(c.Group()).Stillness.Resumed(c.displayName(), tp, ctx.Now); ended {
		end := fact.Fact{Kind: fact.StandstillEnded, Count: standstill.Partitions, Duration: int64(standstill.Longest)}
		if standstill.Longest < sim.Second {
			end.Level = fact.Routine
		}
		c.report(ctx, end)
	}
}
