// Package admin is the admin client behind Kafka's command-line tools. It finds brokers, leaders and coordinators
// by message, retries what is retriable and gives up at a deadline. What to ask, and what the answers mean, is left
// to the tools.
package admin

import (
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Settings are the admin client's own: default.api.timeout.ms, request.timeout.ms, retry.backoff.ms and
// retry.backoff.max.ms.
type Settings struct {
	APITimeout, RequestTimeout    sim.Duration
	RetryBackoff, RetryBackoffMax sim.Duration
}

// Defaults are Kafka's.
var Defaults = Settings{
	APITimeout: sim.Minute, RequestTimeout: 30 * sim.Second,
	RetryBackoff: 100 * sim.Millisecond, RetryBackoffMax: sim.Second,
}

// Call is one operation. The type of its Request decides where it goes.
type Call struct {
	// Name is Kafka's name for the operation, which a timeout quotes.
	Name    string
	Request protocol.Message
	// Timeout replaces the APITimeout unless it is 0.
	Timeout sim.Duration
}

// Result is the outcome of a Call.
type Result struct {
	sim.Frozen
	// Responses holds one response, or one from each broker for a call that is spread over several. A partition
	// that had to be asked about again is in more than one, and the last counts.
	Responses []protocol.Message
	// Coordinator is the broker that answered for a group.
	Coordinator protocol.BrokerImage
	// Timeout is set when the deadline passed. Responses then holds what had arrived.
	Timeout protocol.Exception
}

// Client carries out calls one after another.
type Client struct {
	// Results has one entry for each finished call, in order.
	Results []*Result

	settings Settings
	metadata client.Metadata
	queue    []queuedCall
	attempt  attempt
	// turn rotates through the brokers, so that one that fails is not asked twice running.
	turn int
}

type queuedCall struct {
	Call
	deadline sim.Time
}

// attempt is the progress of the first call in the queue. It goes in rounds: send what is still open, hear every
// reply and, if something is left, pause, refresh the metadata and go again.
type attempt struct {
	awaited     []node.CallID
	responses   []protocol.Message
	settled     map[protocol.TopicPartition]bool
	coordinator *protocol.BrokerImage
	unfinished  bool
	needsImage  bool
	retries     int
}

var (
	deadlineTimer = node.Timer{Kind: "admin.deadline"}
	retryTimer    = node.Timer{Kind: "admin.retry"}
)

// New makes a client that does nothing until Start.
func New(settings Settings) *Client {
	return &Client{settings: settings, metadata: client.Metadata{
		RequestTimeout: settings.RequestTimeout,
		Backoff:        client.Backoff{Initial: settings.RetryBackoff, Max: settings.RetryBackoffMax},
	}}
}

// Start asks a bootstrap server where the brokers are.
func (c *Client) Start(ctx node.Context) { c.metadata.Start(ctx) }

// Running is always true: the client lives until its tool removes it.
func (c *Client) Running() bool { return true }

// Submit queues calls. Their deadlines all run from now.
func (c *Client) Submit(ctx node.Context, calls []Call) {
	wasIdle := !c.Busy()
	for _, call := range calls {
		if call.Timeout == 0 {
			call.Timeout = c.settings.APITimeout
		}
		c.queue = append(c.queue, queuedCall{Call: call, deadline: ctx.Now.Add(call.Timeout)})
	}
	if wasIdle {
		c.begin(ctx)
	}
}

// Busy reports whether a call is unfinished.
func (c *Client) Busy() bool { return len(c.queue) > 0 }

func (c *Client) begin(ctx node.Context) {
	c.attempt = attempt{settled: map[protocol.TopicPartition]bool{}, needsImage: c.metadata.Image == nil}
	if !c.Busy() {
		return
	}
	ctx.At(deadlineTimer, c.queue[0].deadline)
	if c.attempt.needsImage {
		c.metadata.Refresh(ctx)
	} else {
		c.sendRound(ctx)
	}
}

func (c *Client) finish(ctx node.Context, timeout protocol.Exception) {
	result := &Result{Responses: c.attempt.responses, Timeout: timeout}
	if c.attempt.coordinator != nil {
		result.Coordinator = *c.attempt.coordinator
	}
	for _, call := range c.attempt.awaited {
		ctx.Forget(call)
	}
	ctx.Cancel(deadlineTimer)
	ctx.Cancel(retryTimer)
	c.Results = append(c.Results, result)
	c.queue = c.queue[1:]
	c.begin(ctx)
}

func (c *Client) endRound(ctx node.Context) {
	if !c.attempt.unfinished {
		c.finish(ctx, protocol.Exception{})
		return
	}
	c.turn++
	c.attempt.coordinator = nil
	ctx.After(retryTimer, c.metadata.Backoff.Delay(c.attempt.retries))
	c.attempt.retries++
}

// OnReply takes a reply to the current round or to a metadata refresh.
func (c *Client) OnReply(ctx node.Context, reply node.Reply) {
	outcome := c.metadata.OnReply(ctx, reply)
	// A tool is short-lived and counts its retries, so nothing it does is idle.
	ctx.Busy()
	switch {
	case outcome == client.NotMine:
		c.receive(ctx, reply)
	case outcome == client.Handled || !c.Busy() || !c.attempt.needsImage:
	case c.metadata.Image == nil:
		c.metadata.Refresh(ctx)
	default:
		c.attempt.needsImage = false
		c.sendRound(ctx)
	}
}

// OnTimer ends a pause or a call.
func (c *Client) OnTimer(ctx node.Context, timer node.Timer) {
	switch timer {
	case deadlineTimer:
		message := "Timed out waiting for a node assignment. Call: " + c.queue[0].Name
		c.finish(ctx, protocol.RequestTimedOut.Exception(message))
	case retryTimer:
		c.attempt.needsImage = true
		c.metadata.Refresh(ctx)
	default:
		c.metadata.OnTimer(ctx, timer)
	}
	ctx.Busy()
}

// QuietUntil is never: the client has no housekeeping.
func (c *Client) QuietUntil(node.Context, int64) sim.Time { return sim.Never }
