package consumer

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/sim"
)

// The application is one thread:
//
//	for running { records := poll(); [commit]; process each record; [flush, commit] }
//	close()
type stage uint8

const (
	polling stage = iota
	committingBefore
	working
	flushing
	committingAfter
	committingByHand
	committingLast
	leavingGroup
)

type application struct {
	stage stage
	// polledAt is when the thread last went into or came out of poll.
	polledAt sim.Time
	// hungAt is 0 unless the thread hangs.
	hungAt sim.Time
	// hand holds the records of the last poll that are not yet processed, inHand of them.
	hand   []Delivery
	inHand int64
	// recordDoneAt is when the first of them is done.
	recordDoneAt sim.Time
	lastRecordAt sim.Time
	reader       bookmark
	errand       errand
	closeBy      sim.Time
}

// workTick is the least time between two wake-ups for work, so that quick records are finished several at a time.
const workTick = sim.Millisecond

func (c *Consumer) inPoll() bool { return c.app.stage == polling && c.app.hungAt == 0 }

// advance does all that can be done at this instant, and sets the timers for what cannot.
func (c *Consumer) advance(ctx node.Context) {
	ctx.Busy()
	for c.Running() && c.app.hungAt == 0 && c.step(ctx) {
	}
	if !c.Running() {
		return
	}
	if c.Settings.AutoCommitInBackground {
		c.autoCommit(ctx)
	}
	c.sendRequests(ctx)
	c.refreshIfLacking(ctx)
	c.setTimers(ctx)
}

// step reports whether the thread has moved on.
func (c *Consumer) step(ctx node.Context) bool {
	switch c.app.stage {
	case polling:
		return c.poll(ctx)
	case working:
		return c.work(ctx)
	case flushing:
		return c.awaitFlush(ctx)
	case committingLast, leavingGroup:
		return c.shutDown(ctx)
	default:
		return c.awaitCommit(ctx)
	}
}

func (c *Consumer) poll(ctx node.Context) (returned bool) {
	if c.life == closing || c.consoleIsDone(ctx) {
		c.beginShutdown(ctx)
		return true
	}
	c.Job.keepSchedule(ctx, &c.Options)
	if !c.forwarder.ready() {
		return false
	}
	mayRead := c.keepMembership(ctx)
	if !c.Running() || c.runErrand(ctx) {
		return true
	}
	if !c.Settings.AutoCommitInBackground {
		c.autoCommit(ctx)
	}
	if !mayRead || !c.wantsRecords() {
		return false
	}
	c.take(ctx, c.pollLimit())
	if c.Options.Every > 0 {
		if !c.endRun(ctx) {
			return false
		}
	} else if c.app.inHand == 0 {
		return false
	}
	c.app.polledAt, c.app.errand.pollBy = ctx.Now, 0
	if c.CommitMode == CommitBefore {
		c.commitAndWait(ctx, c.positions(), committingBefore)
	} else {
		c.startWork(ctx)
	}
	return true
}

// wantsRecords is false while the application keeps its partitions paused.
func (c *Consumer) wantsRecords() bool {
	switch {
	case c.Options.ManualPoll:
		return c.app.errand.pollBy != 0
	case c.Options.Every > 0:
		return c.Job.bounds != nil
	default:
		return true
	}
}

func (c *Consumer) pollLimit() int64 {
	limit := int64(c.Settings.MaxPollRecords)
	if console := c.Options.Console; console != nil && console.MaxMessages >= 0 {
		return min(limit, console.MaxMessages-c.Processed)
	}
	// Polls that take no time and have no commit between them cannot be told apart from one large poll.
	instant := c.Options.Work == 0 && !c.Options.ManualPoll && c.forwarder.Producer == nil && !c.Options.hasHandler()
	if c.Options.Every > 0 || instant && (c.CommitMode == CommitAuto || c.CommitMode == CommitNever) {
		return everything
	}
	return limit
}

func (c *Consumer) afterWork(ctx node.Context) {
	if c.CommitMode == CommitAfter {
		c.commitAndWait(ctx, c.positions(), committingAfter)
	} else {
		c.backToPoll(ctx)
	}
}

func (c *Consumer) backToPoll(ctx node.Context) { c.app.stage, c.app.polledAt = polling, ctx.Now }

// sendRequests sends what is waiting to be sent. Lookups and fetches leave only from inside poll, which also sends
// the next fetch just before it returns records.
func (c *Consumer) sendRequests(ctx node.Context) {
	c.sendCommit(ctx)
	if c.Metadata.Image == nil || !c.inPoll() && c.app.polledAt != ctx.Now || c.app.hungAt != 0 || c.life != alive {
		return
	}
	c.lookUpPositions(ctx)
	c.lookUpBounds(ctx)
	if c.wantsRecords() {
		c.fetch(ctx)
	}
}

func (c *Consumer) setTimers(ctx node.Context) {
	wake := c.NextAutoCommit()
	if app := &c.app; app.hungAt == 0 {
		switch app.stage {
		case polling:
			wake = min(wake, app.errand.deadline(), c.consoleDeadline(), c.Job.nextEvent(ctx.Now, &c.Options))
		case working:
			wake = min(wake, max(app.recordDoneAt, min(ctx.Now.Add(workTick), c.workEnds())))
		case committingLast, leavingGroup:
			wake = app.closeBy
		case flushing:
			wake = min(wake, c.flushDeadline())
		default:
			wake = min(wake, c.committer.deadline)
		}
	}
	setTimer(ctx, wakeTimer, wake)
	setTimer(ctx, pollDeadlineTimer, c.pollDeadline())
}

func setTimer(ctx node.Context, timer node.Timer, at sim.Time) {
	if at == sim.Never {
		ctx.Cancel(timer)
	} else {
		ctx.At(timer, at)
	}
}

func (c *Consumer) pollDeadline() sim.Time {
	if c.inPoll() || c.member.state == outside || c.app.stage >= committingLast {
		return sim.Never
	}
	return c.app.polledAt.Add(c.Settings.MaxPollInterval)
}
