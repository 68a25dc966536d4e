package consumer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

func (c *Consumer) startWork(ctx node.Context) {
	c.app.stage, c.app.recordDoneAt = working, ctx.Now.Add(c.Options.Work)
	c.forwarder.begin(ctx)
}

// workEnds is when the records in hand will be done.
func (c *Consumer) workEnds() sim.Time {
	left, each := sim.Duration(c.app.inHand-1), c.Options.Work
	if each > 0 && left > sim.Forever/each {
		return sim.Never
	}
	return c.app.recordDoneAt.Add(left * each)
}

func (c *Consumer) work(ctx node.Context) (done bool) {
	if c.finishDue(ctx); !c.Running() || c.app.inHand > 0 {
		return false
	}
	if c.forwarder.Producer != nil {
		c.flush(ctx)
	} else {
		c.afterWork(ctx)
	}
	return true
}

// finishDue processes the records whose work is over by now. A record has its effect at the end of its work.
func (c *Consumer) finishDue(ctx node.Context) {
	app := &c.app
	if ctx.Now < app.recordDoneAt {
		return
	}
	due := app.inHand
	if each := c.Options.Work; each > 0 {
		due = min(due, 1+int64(ctx.Now.Sub(app.recordDoneAt)/each))
		app.recordDoneAt = app.recordDoneAt.Add(sim.Duration(due) * each)
	}
	finished := 0
	for due > 0 {
		delivery := &app.hand[finished]
		count := min(due, delivery.Count)
		if !c.process(ctx, delivery, count) {
			return
		}
		if due -= count; delivery.Count == 0 {
			finished++
		}
		if c.turnIsOver(ctx) {
			app.recordDoneAt = ctx.Now.Add(turnLength)
			break
		}
	}
	if finished == len(app.hand) {
		app.hand = app.hand[:0]
	} else {
		app.hand = app.hand[finished:]
	}
	c.forwarder.send(ctx)
}

// ages are the milliseconds from event to result of some records.
type ages struct{ sum, longest int64 }

// process takes count records off the front of a delivery. It reports whether the process is still alive.
func (c *Consumer) process(ctx node.Context, d *Delivery, count int64) bool {
	if c.Options.Console != nil {
		c.outbox = append(c.outbox, *d)
	}
	now, batch := ctx.Now.Millis(), d.Batch
	oneTime, whole := batch.LogAppendTime || batch.MinTimestamp == batch.MaxTimestamp, count == int64(batch.Count)
	if c.readsRecords() || batch.HasGaps() || !oneTime && !whole {
		return c.processEach(ctx, d, count)
	}
	waited := ages{sum: (now - batch.MaxTimestamp) * count, longest: now - batch.MaxTimestamp}
	if !oneTime {
		waited = ages{sum: (now-batch.BaseTimestamp)*count - batch.TimestampSum, longest: now - batch.MinTimestamp}
	}
	c.did(ctx, d, observer.Range{From: d.From, To: d.From + count}, waited)
	return true
}

func (c *Consumer) processEach(ctx node.Context, d *Delivery, count int64) bool {
	run, waited := observer.Range{From: d.From, To: d.From}, ages{}
	now, reads := ctx.Now.Millis(), c.readsRecords()
	for ; count > 0 && !c.turnIsOver(ctx); count-- {
		r := c.app.reader.next(d.Batch, run.To)
		if r.Offset != run.To {
			c.did(ctx, d, run, waited)
			run, waited = observer.Range{From: r.Offset, To: r.Offset}, ages{}
		}
		if reads {
			if problem := c.handle(ctx, d.Partition, r); problem != nil {
				c.did(ctx, d, run, waited)
				c.die(ctx, problem.exception, fact.Fact{
					Cause: problem.cause, Topic: d.Partition.Topic, Partition: d.Partition.Partition, From: r.Offset, To: r.Offset,
					More: []text.Arg{text.Sub("problem", problem.explanation)},
				})
				return false
			}
		}
		run.To++
		waited = ages{sum: waited.sum + now - r.Timestamp, longest: max(waited.longest, now-r.Timestamp)}
	}
	c.did(ctx, d, run, waited)
	return true
}

// keptRuns bounds the history of a partition whose offsets have many gaps. The oldest half goes when it is full.
const keptRuns = 20_000

// did takes consecutive processed records off a delivery and notes them.
func (c *Consumer) did(ctx node.Context, d *Delivery, run observer.Range, waited ages) {
	count := run.Len()
	if count == 0 {
		return
	}
	d.From, d.Count = run.To, d.Count-count
	c.app.inHand -= count
	c.Processed += count
	runs := c.history[d.Partition]
	if last := len(runs) - 1; last >= 0 && runs[last].To == run.From {
		runs[last].To = run.To
	} else {
		if len(runs) == keptRuns {
			runs = append(runs[:0], runs[keptRuns/2:]...)
		}
		c.history[d.Partition] = append(runs, run)
	}
	c.scoreWork(ctx, d.Partition, run, waited)
}
