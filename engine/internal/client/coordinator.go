package client

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Coordinator finds and remembers the coordinator of a group or a transactional id. Set Kind and Key, then Find.
type Coordinator struct {
	Kind protocol.CoordinatorKind
	Key  string
	// Owner tells apart the timers of two clients in one process.
	Owner string

	// Known says that Broker and Address are set.
	Known   bool
	Broker  int32
	Address node.ID

	call    node.CallID
	backoff Backoff
}

func (c *Coordinator) retryTimer() node.Timer {
	return node.Timer{Kind: "coordinator.retry", Name: c.Owner, Number: int64(c.Kind)}
}

// Find looks for the coordinator until it is Known, unless it is already.
func (c *Coordinator) Find(ctx node.Context, metadata *Metadata) {
	if !c.Known && c.call == 0 && ctx.Due(c.retryTimer()) == sim.Never {
		c.backoff = Backoff{Initial: metadata.Backoff.Initial, Max: metadata.Backoff.Max}
		c.send(ctx, metadata)
	}
}

// Lost forgets a coordinator that failed or denied its role, and looks again after a pause.
func (c *Coordinator) Lost(ctx node.Context) {
	if c.Known {
		c.Known = false
		ctx.Busy()
		c.backoff.Schedule(ctx, c.retryTimer())
	}
}

// Answered notes that the coordinator has served a request, so that the next loss starts with a short pause.
func (c *Coordinator) Answered() { c.backoff.Reset() }

// Gone reports whether an error means that the coordinator must be found again.
func Gone(err protocol.Error) bool {
	switch err {
	case protocol.NotCoordinator, protocol.CoordinatorNotAvailable, protocol.NetworkException, protocol.RequestTimedOut:
		return true
	default:
		return false
	}
}

func (c *Coordinator) send(ctx node.Context, metadata *Metadata) {
	c.call = metadata.AskAny(ctx, &protocol.FindCoordinatorRequest{Kind: c.Kind, Key: c.Key})
}

// OnTimer takes the search's own timer.
func (c *Coordinator) OnTimer(ctx node.Context, metadata *Metadata, timer node.Timer) Outcome {
	if timer != c.retryTimer() {
		return NotMine
	}
	ctx.Idle()
	c.send(ctx, metadata)
	return Handled
}

// OnReply gives News when the coordinator has been found. It retries by itself.
func (c *Coordinator) OnReply(ctx node.Context, metadata *Metadata, reply node.Reply) Outcome {
	if reply.Call != c.call {
		return NotMine
	}
	ctx.Idle()
	if c.call = metadata.TryNext(ctx, reply); c.call != 0 {
		return Handled
	}
	response, answered := reply.Response.(*protocol.FindCoordinatorResponse)
	if !answered || response.Error != protocol.None {
		c.backoff.Schedule(ctx, c.retryTimer())
		return Handled
	}
	ctx.Busy()
	c.Known, c.Broker, c.Address = true, response.Broker.ID, Address(&response.Broker)
	return News
}
