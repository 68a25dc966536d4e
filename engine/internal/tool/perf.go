package tool

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/sim"
)

// perfTest is a running kafka-producer-perf-test. Its figures are those of the simulated network.
type perfTest struct {
	address        node.ID
	payloads       *payloads
	count, ordered int64
	rate           int64
	// perOrder is all the records, or those of one transaction.
	perOrder int64
	commit   producer.Ticket
	interval sim.Duration
	started  sim.Time
	// window is how things stood at the last progress line.
	window struct {
		start      sim.Time
		acked      int64
		latencySum sim.Duration
	}
	latencyMax sim.Duration
}

func startPerfTest(ctx *command.Context, args *command.Args) (command.Running, error) {
	o := perfOptions{clientOptions{options{args}, ctx}}
	o.check()
	test := &perfTest{count: o.count(), rate: o.rate(), interval: sim.Millis(o.positive("reporting-interval", 5000))}
	transactionMillis := min(o.positive("transaction-duration-ms", 3000), sim.Day.Millis())
	test.payloads = o.payloads(test.count)
	config := o.settings()
	if err := o.Err(); err != nil {
		return nil, o.refuse(perfTestName, err, uncaught)
	}
	process, err := producer.New(producer.Options{Topic: o.Text("topic", ""), Config: config, KeepFailures: true})
	if err != nil {
		return nil, o.refuse(perfTestName, err, uncaught)
	}
	switch {
	case !process.Transactional():
		test.perOrder = test.count
	case test.rate > 0:
		test.perOrder = max(test.rate*transactionMillis/1_000_000, 1)
	default:
		test.perOrder = transactionMillis * 1000 // Unthrottled, a producer takes a record each microsecond.
	}
	test.started, test.window.start = ctx.World.Env.Now, ctx.World.Env.Now
	if test.address, err = spawn(ctx, process); err != nil {
		return nil, err
	}
	return test, nil
}

func (t *perfTest) Step(ctx *command.Context) (bool, error) {
	process := ctx.World.ClientAt(t.address).Producer()
	if err := t.order(ctx, process); err != nil {
		ctx.World.Remove(t.address)
		return true, err
	}
	for _, failure := range process.Failures {
		for range failure.Count {
			ctx.Errorln(javaString(failure.Exception))
		}
	}
	process.Failures = nil
	if process.Running() {
		t.reportWindow(ctx, &process.Stats)
		return false, nil
	}
	ctx.World.Remove(t.address)
	if process.Phase == producer.Crashed {
		return true, command.Failed(process.Error)
	}
	t.reportTotal(ctx, &process.Stats)
	return true, nil
}

// order gives the producer its next records once it has taken the last, and closes it after them all.
func (t *perfTest) order(ctx *command.Context, process *producer.Producer) error {
	for process.Phase == producer.Running && process.Waiting() == 0 && process.Done(t.commit) {
		if t.ordered == t.count {
			process.Close(ctx.World.Env.As(t.address))
			break
		}
		// A new order starts at once, so a throttled test waits until its first record is due.
		if due := t.started.Add(sim.Duration(t.ordered * int64(1000*sim.Second) / max(t.rate, 1))); t.rate > 0 && ctx.World.Env.Now < due {
			ctx.WakeAt(due)
			break
		}
		if err := t.send(ctx.World.Env.As(t.address), process); err != nil {
			return err
		}
	}
	return nil
}

func (t *perfTest) send(as node.Context, process *producer.Producer) (err error) {
	rows := *t.payloads
	rows.first = t.ordered
	order := producer.Order{Count: min(t.perOrder, t.count-t.ordered), Rate: t.rate, Rows: &rows}
	t.ordered += order.Count
	if !process.Transactional() {
		return process.Send(as, order)
	}
	if err := process.Begin(as); err != nil {
		return err
	}
	if err := process.Send(as, order); err != nil {
		return err
	}
	t.commit, err = process.Commit(as)
	return err
}

// speed is in records and in megabytes of values a second.
func (t *perfTest) speed(records int64, elapsed sim.Duration) (perSecond, megabytes float64) {
	perSecond = float64(records) * 1000 / float64(max(elapsed.Millis(), 1))
	return perSecond, perSecond * t.payloads.meanSize(t.count) / (1 << 20)
}

func inMillis(d sim.Duration) float64 { return float64(d) / float64(sim.Millisecond) }

// reportWindow prints a progress line at the first acknowledgement after each interval.
func (t *perfTest) reportWindow(ctx *command.Context, stats *producer.Stats) {
	acked, elapsed := stats.Acked-t.window.acked, stats.LastAck.Sub(t.window.start)
	if acked == 0 || elapsed < t.interval {
		return
	}
	perSecond, megabytes := t.speed(acked, elapsed)
	ctx.Printf("%d records sent, %.1f records/sec (%.2f MB/sec), %.1f ms avg latency, %.1f ms max latency.\n",
		acked, perSecond, megabytes, inMillis(stats.LatencySum-t.window.latencySum)/float64(acked), float64(stats.LatencyMax.Millis()))
	t.window.start, t.window.acked, t.window.latencySum = stats.LastAck, stats.Acked, stats.LatencySum
	t.latencyMax, stats.LatencyMax = max(t.latencyMax, stats.LatencyMax), 0
}

func (t *perfTest) reportTotal(ctx *command.Context, stats *producer.Stats) {
	perSecond, megabytes := t.speed(stats.Acked, ctx.World.Env.Now.Sub(t.started))
	ctx.Printf("%d records sent, %f records/sec (%.2f MB/sec), %.2f ms avg latency, %.2f ms max latency, "+
		"%d ms 50th, %d ms 95th, %d ms 99th, %d ms 99.9th.\n",
		stats.Acked, perSecond, megabytes, inMillis(stats.LatencyMean()), float64(max(t.latencyMax, stats.LatencyMax).Millis()),
		stats.LatencyPercentile(500), stats.LatencyPercentile(950), stats.LatencyPercentile(990), stats.LatencyPercentile(999))
}

// Interrupt kills the producer: this tool has no shutdown hook.
func (t *perfTest) Interrupt(ctx *command.Context) { ctx.World.Remove(t.address) }
