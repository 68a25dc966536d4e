// Package producer is a Kafka producer together with the application that calls it. The application works through
// its orders (application.go, order.go); records wait in batches (accumulator.go) until the sender takes them
// (sender.go, results.go). Which hash places a key is the partitioner package's job.
package producer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Options are what `producer start` says.
type Options struct {
	Name      string
	Topic     string
	Client    settings.Client
	ClockSkew sim.Duration
	Config    settings.Overrides
	// Embedded is set when the producer lives inside another actor, whose process it must not end.
	Embedded bool
	// KeepFailures fills Failures, for a tool that prints them.
	KeepFailures bool
}

// Phase is the state of the process.
type Phase uint8

// The phases.
const (
	Running Phase = iota
	Closing
	Closed
	Crashed
)

// Producer is one producer process.
type Producer struct {
	Options  Options
	Settings settings.Producer
	Phase    Phase
	Metadata client.Metadata
	Stats    Stats
	// Error is the last exception that the application saw.
	Error protocol.Exception
	// Failures are the failed sends that a tool has not yet printed. The tool empties it.
	Failures []Failure
	Txn      Transaction
	// Streams are the orders with a rate, which run beside the others.
	Streams []Job

	app      application
	batches  accumulator
	placer   placer
	parked   []parkedTopic
	session  session
	inFlight inFlight
	told     toldTrouble
}

// Failure is a number of records, alike in size, whose send ended in one exception.
type Failure struct {
	Count     int64
	Exception protocol.Exception
	// KeySize and ValueSize are -1 for null, or when the producer died with the records.
	KeySize, ValueSize int
}

const owner = "producer"

// wakeTimer is the one timer for whatever is due first: a linger, a retry, a timeout, a stream's next record.
var wakeTimer = node.Timer{Kind: "producer.wake"}

// New checks the options. The producer does nothing until Start.
func New(options Options) (*Producer, error) {
	config, err := settings.ResolveProducer(options.Client, options.Config)
	if err != nil {
		return nil, err
	}
	return &Producer{
		Options: options, Settings: config,
		Metadata: client.Metadata{
			Owner: owner, AllowAutoCreate: true, MaxAge: config.MetadataMaxAge, RequestTimeout: config.RequestTimeout,
			Backoff: client.Backoff{Initial: config.RetryBackoff, Max: config.RetryBackoffMax},
		},
		Txn: Transaction{coordinator: client.Coordinator{
			Kind: protocol.TransactionCoordinator, Key: config.TransactionalID, Owner: owner,
		}},
	}, nil
}

// Start connects. As in Kafka, the topic is first asked for, and so auto-created, by the first send.
func (p *Producer) Start(ctx node.Context) {
	p.Metadata.Start(ctx)
	if p.Transactional() {
		p.app.enqueue(step{kind: initStep})
	}
	p.work(ctx)
}

// Running reports whether the process is alive.
func (p *Producer) Running() bool { return p.Phase <= Closing }

// Crash kills the process. What it had not sent is gone.
func (p *Producer) Crash(ctx node.Context) {
	if !p.Running() {
		return
	}
	crash := fact.Fact{Kind: fact.ProducerCrashed, Level: fact.Notice, Count: p.Unsent()}
	if crash.Count > 0 {
		crash.Cause, crash.Level, crash.Duration = fact.WithUnsentRecords, fact.Warning, int64(p.Settings.Linger)
	} else if p.Txn.State != NoTransaction {
		crash.Cause, crash.Level, crash.Duration = fact.WithOpenTransaction, fact.Warning, int64(p.Settings.TransactionTimeout)
	}
	p.report(ctx, crash)
	p.end(ctx, Crashed)
}

// die is the application meeting an exception that it cannot go on from.
func (p *Producer) die(ctx node.Context, exception protocol.Exception, cause fact.Cause) {
	p.Error = exception
	p.Stats.Failed += p.Buffered()
	p.keepFailure(Failure{Count: max(p.Buffered(), 1), Exception: exception, KeySize: -1, ValueSize: -1})
	p.report(ctx, fact.Fact{Kind: fact.ProducerDied, Cause: cause, Level: fact.Warning, Error: exception.Name})
	p.end(ctx, Crashed)
}

func (p *Producer) end(ctx node.Context, phase Phase) {
	p.Phase, p.Streams, p.app.steps, p.batches = phase, nil, nil, accumulator{}
	p.Txn.State = NoTransaction
	ctx.Buffer(0)
	if !p.Options.Embedded {
		ctx.Kill(ctx.Self)
	}
}

// OnReply implements node.Actor.
func (p *Producer) OnReply(ctx node.Context, reply node.Reply) { p.TakeReply(ctx, reply) }

// OnTimer implements node.Actor.
func (p *Producer) OnTimer(ctx node.Context, timer node.Timer) { p.TakeTimer(ctx, timer) }

// TakeReply reports whether the reply was this producer's, for an actor that embeds one.
func (p *Producer) TakeReply(ctx node.Context, reply node.Reply) bool {
	outcome := p.Metadata.OnReply(ctx, reply)
	if outcome == client.NotMine {
		outcome = p.onSessionReply(ctx, reply)
	}
	if request, isProduce := reply.Request.(*protocol.ProduceRequest); isProduce {
		outcome = client.News
		if p.Running() {
			p.onProduceReply(ctx, request, reply)
		}
	}
	return p.follow(ctx, outcome)
}

// TakeTimer reports whether the timer was this producer's, for an actor that embeds one.
func (p *Producer) TakeTimer(ctx node.Context, timer node.Timer) bool {
	outcome := p.Metadata.OnTimer(ctx, timer)
	if outcome == client.NotMine {
		outcome = p.onSessionTimer(ctx, timer)
	}
	if timer == wakeTimer {
		outcome = client.News
	}
	return p.follow(ctx, outcome)
}

func (p *Producer) follow(ctx node.Context, outcome client.Outcome) bool {
	switch {
	case !p.Running():
	case outcome == client.News:
		p.work(ctx)
	case outcome == client.NoNews && p.lacksMetadata():
		p.Metadata.Refresh(ctx)
	}
	return outcome != client.NotMine
}

// QuietUntil implements node.Actor.
func (p *Producer) QuietUntil(ctx node.Context, metadataVersion int64) sim.Time {
	return p.Metadata.QuietUntil(ctx, metadataVersion)
}

// work does all that can be done at this instant, and sets the timer for what cannot.
func (p *Producer) work(ctx node.Context) {
	ctx.Busy()
	p.batches.adopt(p.Metadata.Image.Topic(p.Options.Topic))
	p.expire(ctx)
	p.app.allowance, p.app.room = recordsPerTurn, ctx.BufferRoom()
	held := p.batches.held
	wake := p.runApplication(ctx)
	if !p.Running() {
		return
	}
	ctx.Toil((recordsPerTurn-p.app.allowance)/recordsPerEvent + int(p.batches.held-held)/bytesPerEvent)
	wake = min(wake, p.drain(ctx))
	p.maintainSession(ctx)
	ctx.Buffer(p.batches.held)
	if p.lacksMetadata() {
		p.Metadata.Refresh(ctx)
	}
	if wake == sim.Never {
		ctx.Cancel(wakeTimer)
	} else {
		ctx.At(wakeTimer, wake)
	}
}

// lacksMetadata reports whether a send is held up by a topic, a partition or a leader that is not known.
func (p *Producer) lacksMetadata() bool {
	if p.BlockedOn() == OnMetadata {
		return true
	}
	for _, partition := range p.batches.active {
		if p.batches.leader(partition) == protocol.NoBroker {
			return true
		}
	}
	return false
}

// report files a fact about this producer and its topic.
func (p *Producer) report(ctx node.Context, f fact.Fact) {
	f.Client, f.Topic = p.Options.Name, p.Options.Topic
	ctx.Report(f)
}

// clock is the timestamp that this machine would put on a record.
func (p *Producer) clock(ctx node.Context) int64 {
	return max(ctx.Now.Add(p.Options.ClockSkew).Millis(), 0)
}
