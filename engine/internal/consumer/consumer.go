// Package consumer is a Kafka consumer together with the application that calls it. The application's loop
// (loop.go) polls, works (work.go) and commits (commit.go). Inside poll the client keeps its place in the group
// (classic.go, epochs.go), finds its positions (position.go) and fetches (fetch.go).
//
// The broker's side of a group is the group package's job.
package consumer

import (
	"slices"

	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Consumer is one consumer process.
type Consumer struct {
	Options  Options
	Settings settings.Consumer
	// CommitMode is when the application commits, once the defaults have had their say.
	CommitMode  CommitMode
	Metadata    client.Metadata
	Coordinator client.Coordinator
	// Processed counts the records that this process has finished with.
	Processed int64
	// Fetches counts the answers that brought it records.
	Fetches int64
	// Error is the last exception that the application saw.
	Error protocol.Exception
	// Job is the schedule's state, if Options.Every is set.
	Job  Job
	Code Code

	life       life
	app        application
	member     membership
	partitions []partition
	fetcher    fetcher
	committer  committer
	forwarder  forwarder
	outbox     []Delivery
	history    map[protocol.TopicPartition][]observer.Range
	// lastPositions are where the process was when it ended.
	lastPositions map[protocol.TopicPartition]int64
	// told lists the troubles that have been reported, so that each is told once.
	told []string
}

type life uint8

const (
	alive life = iota
	closing
	closed
	crashed
)

const owner = "consumer"

var (
	heartbeatTimer    = node.Timer{Kind: "consumer.heartbeat"}
	retryTimer        = node.Timer{Kind: "consumer.retry"}
	pollDeadlineTimer = node.Timer{Kind: "consumer.poll-deadline"}
	// wakeTimer is for whatever the application has due first: a record done, a commit, a run, a timeout.
	wakeTimer = node.Timer{Kind: "consumer.wake"}
)

// New checks the options. The consumer does nothing until Start.
func New(options Options) (*Consumer, error) {
	config, mode, err := options.resolve()
	if err != nil {
		return nil, err
	}
	backoff := client.Backoff{Initial: config.RetryBackoff, Max: config.RetryBackoffMax}
	c := &Consumer{
		Options: options, Settings: config, CommitMode: mode,
		Metadata: client.Metadata{
			Owner: owner, AllowAutoCreate: config.AllowAutoCreateTopics, MaxAge: config.MetadataMaxAge,
			RequestTimeout: config.RequestTimeout, Backoff: backoff, Topics: options.namedTopics(),
		},
		Coordinator: client.Coordinator{Kind: protocol.GroupCoordinator, Key: config.GroupID, Owner: owner},
		member:      membership{generation: protocol.NoGeneration, ownedGeneration: protocol.NoGeneration},
		fetcher:     fetcher{backoff: backoff},
		history:     map[protocol.TopicPartition][]observer.Range{},
	}
	if options.subscribes() {
		c.member.topics, c.member.mustJoin = options.namedTopics(), true
	}
	sends, err := c.Code.load(&c.Options)
	if err != nil {
		return nil, err
	}
	return c, c.forwarder.prepare(&c.Options, sends)
}

func (o *Options) namedTopics() []string {
	topics := slices.Clone(o.Topics)
	for _, tp := range o.Assign {
		topics = append(topics, tp.Topic)
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Start connects and begins to poll.
func (c *Consumer) Start(ctx node.Context) {
	c.Metadata.Start(ctx)
	if c.Group() != "" {
		ctx.Observer.Group(c.Group())
		c.Coordinator.Find(ctx, &c.Metadata)
	}
	c.forwarder.start(ctx)
	c.committer.nextAuto = ctx.Now.Add(c.Settings.AutoCommitInterval)
	c.app.polledAt, c.app.lastRecordAt, c.Job.NextStart = ctx.Now, ctx.Now, ctx.Now
	if len(c.Options.Assign) > 0 {
		c.assign(ctx, slices.Compact(protocol.Sorted(c.Options.Assign)))
	}
	c.advance(ctx)
}

// Running reports whether the process is alive.
func (c *Consumer) Running() bool { return c.life <= closing }

// Group is the group's name, or empty.
func (c *Consumer) Group() string { return c.Settings.GroupID }

// OnReply implements node.Actor.
func (c *Consumer) OnReply(ctx node.Context, reply node.Reply) {
	outcome := c.Metadata.OnReply(ctx, reply)
	switch {
	case outcome != client.NotMine:
		c.onMetadata(ctx, outcome)
	case c.onCoordinatorSearch(ctx, c.Coordinator.OnReply(ctx, &c.Metadata, reply)):
	case c.forwarder.Producer != nil && c.forwarder.TakeReply(ctx, reply):
		c.onForwarderEvent(ctx)
	case c.onAnswer(ctx, reply):
		c.advance(ctx)
	}
}

// onAnswer reports whether the reply changed anything. One that did not has marked its event idle.
func (c *Consumer) onAnswer(ctx node.Context, reply node.Reply) (news bool) {
	switch request := reply.Request.(type) {
	case *protocol.FetchRequest:
		return c.onFetch(ctx, request, reply)
	case *protocol.HeartbeatRequest:
		return c.onHeartbeat(ctx, request, reply)
	case *protocol.ConsumerGroupHeartbeatRequest:
		return c.onEpochHeartbeat(ctx, request, reply)
	case *protocol.OffsetFetchRequest:
		return c.onCommittedOffsets(ctx, reply)
	case *protocol.ListOffsetsRequest:
		return c.onBounds(ctx, reply) || c.onOffsets(ctx, reply)
	case *protocol.OffsetForLeaderEpochRequest:
		return c.onOffsets(ctx, reply)
	case *protocol.OffsetCommitRequest:
		c.onCommit(ctx, request, reply)
	case *protocol.JoinGroupRequest:
		c.onJoin(ctx, reply)
	case *protocol.SyncGroupRequest:
		c.onSync(ctx, reply)
	case *protocol.LeaveGroupRequest:
		c.member.leaving = false
	}
	return true
}

func (c *Consumer) onCoordinatorSearch(ctx node.Context, outcome client.Outcome) (ours bool) {
	if outcome == client.News {
		if c.Coordinator.Address == node.Nowhere {
			c.tellWrongAddress(ctx, c.Coordinator.Broker)
		}
		c.heartbeat(ctx)
		c.advance(ctx)
	}
	return outcome != client.NotMine
}

// coordinatorFailed reports whether the error means that the coordinator has to be found again, and starts that.
func (c *Consumer) coordinatorFailed(ctx node.Context, from node.ID, err protocol.Error) bool {
	switch {
	case !client.Gone(err):
		if err == protocol.None {
			c.Coordinator.Answered()
		}
		return false
	case from == c.Coordinator.Address:
		c.Coordinator.Lost(ctx)
	}
	return true
}

// OnTimer implements node.Actor.
func (c *Consumer) OnTimer(ctx node.Context, timer node.Timer) {
	switch {
	case timer == heartbeatTimer:
		ctx.Idle()
		c.heartbeat(ctx)
	case timer == retryTimer:
		ctx.Idle()
		c.fetcher.resting = nil
		c.sendRequests(ctx)
	case timer == pollDeadlineTimer:
		c.onPollDeadline(ctx)
		c.advance(ctx)
	case timer == wakeTimer:
		c.advance(ctx)
	case c.Metadata.OnTimer(ctx, timer) != client.NotMine:
	case c.Coordinator.OnTimer(ctx, &c.Metadata, timer) != client.NotMine:
	case c.forwarder.Producer != nil && c.forwarder.TakeTimer(ctx, timer):
		c.onForwarderEvent(ctx)
	}
}

// QuietUntil implements node.Actor.
func (c *Consumer) QuietUntil(ctx node.Context, metadataVersion int64) sim.Time {
	until := c.Metadata.QuietUntil(ctx, metadataVersion)
	if c.forwarder.Producer != nil {
		until = min(until, c.forwarder.QuietUntil(ctx, metadataVersion))
	}
	return until
}
