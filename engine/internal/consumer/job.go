package consumer

import (
	"cmp"
	"math/bits"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Job is a consumer on a schedule. A run notes where the partitions end when it starts, collects the records up to
// there, and processes and commits them all when it ends. The first run starts with the process.
//
// Between runs, and while one takes its time, the job keeps polling with its partitions paused. That is why it is
// never evicted.
type Job struct {
	// Runs counts the runs that have ended, and BusyTime adds up their length.
	Runs     int64
	BusyTime sim.Duration
	// RunStart is 0 between runs.
	RunStart  sim.Time
	NextStart sim.Time

	// busyBefore is the busy time from firstStart to lastStart, which are whole periods apart.
	firstStart, lastStart sim.Time
	busyBefore            sim.Duration
	// bounds are where this run stops reading. They are nil until they have been asked for.
	bounds map[protocol.TopicPartition]int64
	calls  []node.CallID
}

func (j *Job) keepSchedule(ctx node.Context, options *Options) {
	if options.Every == 0 || j.RunStart != 0 || ctx.Now < j.NextStart {
		return
	}
	// A run that is late only by the commit of the one before still counts from its appointed time.
	next := ctx.Now.NextOnGrid(j.NextStart, options.Every)
	if j.RunStart = next.Add(-options.Every); ctx.Now.Sub(j.RunStart) > sim.Second {
		j.RunStart = ctx.Now
	}
	j.NextStart = next
	j.firstStart, j.lastStart, j.busyBefore = cmp.Or(j.firstStart, j.RunStart), j.RunStart, j.BusyTime
}

// BusyADay scales the busy time of the periods that have ended to a day. It is not known until one has.
func (j *Job) BusyADay() (busy sim.Duration, known bool) {
	measured := j.lastStart.Sub(j.firstStart)
	if measured <= 0 {
		return 0, false
	}
	high, low := bits.Mul64(uint64(min(j.busyBefore, measured)), uint64(sim.Day))
	scaled, _ := bits.Div64(high, low, uint64(measured))
	return sim.Duration(scaled), true
}

func (j *Job) nextEvent(now sim.Time, options *Options) sim.Time {
	at := j.NextStart
	if j.RunStart != 0 {
		at = j.RunStart.Add(options.Takes)
	}
	if options.Every == 0 || at <= now {
		return sim.Never
	}
	return at
}

func (j *Job) stop(now sim.Time) {
	if j.RunStart != 0 {
		j.BusyTime += now.Sub(j.RunStart)
	}
	j.RunStart, j.bounds, j.calls = 0, nil, nil
}

// bound is the offset at which reading stops.
func (c *Consumer) bound(p *partition) int64 {
	if c.Options.Every == 0 {
		return everything
	}
	return c.Job.bounds[p.TopicPartition]
}

// lookUpBounds covers every partition of the topics, because the run may start before they are assigned. One whose
// leader does not answer is left to the next run.
func (c *Consumer) lookUpBounds(ctx node.Context) {
	j := &c.Job
	if j.RunStart == 0 || j.bounds != nil {
		return
	}
	j.bounds = map[protocol.TopicPartition]int64{}
	queries := map[int32][]protocol.OffsetQuery{}
	for _, name := range c.Metadata.Topics {
		topic := c.Metadata.Image.Topic(name)
		for number := 0; topic != nil && number < len(topic.Partitions); number++ {
			tp, leader := protocol.TopicPartition{Topic: name, Partition: int32(number)}, topic.Partitions[number].Leader
			queries[leader] = append(queries[leader], protocol.OffsetQuery{Partition: tp, Timestamp: protocol.LatestTimestamp})
		}
	}
	for _, leader := range sim.Keys(queries) {
		request := &protocol.ListOffsetsRequest{ReadCommitted: c.Settings.ReadCommitted, Partitions: queries[leader]}
		j.calls = append(j.calls, ctx.Call(c.Metadata.Address(leader), request, c.Settings.RequestTimeout))
	}
}

func (c *Consumer) onBounds(ctx node.Context, reply node.Reply) (ours bool) {
	j := &c.Job
	index := slices.Index(j.calls, reply.Call)
	if index < 0 {
		return false
	}
	j.calls = slices.Delete(j.calls, index, index+1)
	response, answered := reply.Response.(*protocol.OffsetsResponse)
	if !answered {
		c.Metadata.Refresh(ctx)
		return true
	}
	for _, end := range response.Partitions {
		if end.Error == protocol.None {
			j.bounds[end.Partition] = end.Offset
		} else {
			c.Metadata.Refresh(ctx)
		}
	}
	c.fetcher.outdate()
	return true
}

// endRun reports whether the run has had its time and has collected everything.
func (c *Consumer) endRun(ctx node.Context) bool {
	j := &c.Job
	if ctx.Now < j.RunStart.Add(c.Options.Takes) || len(j.calls) > 0 || !c.settled() {
		return false
	}
	for i := range c.partitions {
		if p := &c.partitions[i]; c.bound(p) > 0 && c.wants(p) {
			return false
		}
	}
	var oldest int64
	for _, delivery := range c.app.hand {
		oldest = max(oldest, ctx.Now.Millis()-delivery.Batch.MinTimestamp)
	}
	c.report(ctx, fact.Fact{Kind: fact.ResultsPublished, Level: fact.Routine, Count: c.app.inHand, Duration: int64(sim.Millis(oldest))})
	j.Runs++
	j.stop(ctx.Now)
	return true
}
