package consumer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Drain hands over what a console consumer has polled since the last call.
func (c *Consumer) Drain() []Delivery {
	polled := c.outbox
	c.outbox = nil
	return polled
}

// CaughtUp reports whether a console consumer knows its partitions and has been at the end of each.
func (c *Consumer) CaughtUp() bool {
	for i := range c.partitions {
		if !c.partitions[i].reachedEnd {
			return false
		}
	}
	return c.settled() && c.app.inHand == 0
}

// noticeEnds learns from a fetch that brought nothing for a partition that its end has been reached.
func (c *Consumer) noticeEnds(request *protocol.FetchRequest) (news bool) {
	if c.Options.Console == nil {
		return false
	}
	for _, asked := range request.Partitions {
		if p := c.partition(asked.Partition); p != nil && !p.reachedEnd && p.position == asked.Offset && len(p.fetched) == 0 {
			p.reachedEnd, news = true, true
		}
	}
	return news
}

func (c *Consumer) startConsoleAt(ctx node.Context, p *partition, offset int64) {
	switch offset {
	case protocol.EarliestTimestamp:
		p.need, p.origin = needsReset, fact.FromEarliest
	case protocol.LatestTimestamp:
		p.need, p.origin = needsReset, fact.FromLatest
	default:
		c.moveTo(ctx, p, offset, noEpoch, fact.FromSeek)
	}
}

func (c *Consumer) consoleDeadline() sim.Time {
	if console := c.Options.Console; console != nil && console.Timeout > 0 {
		return c.app.lastRecordAt.Add(console.Timeout)
	}
	return sim.Never
}

func (c *Consumer) consoleIsDone(ctx node.Context) bool {
	console := c.Options.Console
	switch {
	case console == nil:
		return false
	case console.MaxMessages >= 0 && c.Processed >= console.MaxMessages:
		return true
	case ctx.Now >= c.consoleDeadline():
		c.Error = protocol.RequestTimedOut.Exception("")
		return true
	default:
		return false
	}
}
