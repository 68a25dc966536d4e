package controller

import (
	"slices"
	"strconv"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// A broker registers fenced, is unfenced by a heartbeat that shows it has the metadata, and is fenced again when its
// session runs out or it has shut down. Only an unfenced broker leads or is in sync.

func sessionTimer(broker int32) node.Timer {
	return node.Timer{Kind: sessionTimerKind, Number: int64(broker)}
}

// SessionEnds is when a broker will be fenced unless a heartbeat comes; sim.Never if it is fenced already.
func SessionEnds(env *node.Env, broker int32) sim.Time {
	return env.Peek(node.Controller).Due(sessionTimer(broker))
}

func (c *Controller) renewSession(ctx node.Context, broker int32) {
	ctx.After(sessionTimer(broker), c.config.BrokerSessionTimeout)
}

func (c *Controller) register(ctx node.Context, request *protocol.BrokerRegistrationRequest) *protocol.ControllerResponse {
	broker := request.Broker
	previous := c.image.Broker(broker.ID)
	switch {
	case previous != nil && c.incarnations[broker.ID] == request.Incarnation:
		return &protocol.ControllerResponse{Image: c.image} // The first answer was lost.
	case previous != nil && !previous.Fenced:
		return &protocol.ControllerResponse{Error: protocol.DuplicateBrokerRegistration}
	}
	d := c.draft(ctx)
	broker.Epoch, broker.Fenced = d.image.Version, true
	d.putBroker(broker)
	c.incarnations[broker.ID] = request.Incarnation
	if previous != nil && previous.Epoch != request.CleanEpoch {
		d.distrust(broker.ID)
	}
	c.publish(d)
	return &protocol.ControllerResponse{Image: c.image}
}

// distrust ends the eligibility of a broker that crashed: for all that the controller knows, it lost records.
func (d *draft) distrust(broker int32) {
	for tp, partition := range partitionsOf(d.image) {
		if slices.Contains(partition.ELR, broker) {
			target := *partition
			target.ELR = without(target.ELR, broker)
			d.change(tp, target, usualElection, fact.LeaderFenced)
		}
	}
}

func (c *Controller) heartbeat(ctx node.Context, id int32, request *protocol.BrokerHeartbeatRequest) *protocol.ControllerResponse {
	broker, response := *c.image.Broker(id), &protocol.ControllerResponse{}
	if request.BrokerEpoch != broker.Epoch {
		return response // It comes from a process that has been replaced.
	}
	switch {
	case request.WantShutDown:
		response.ShouldShutDown = c.shutDown(ctx, broker)
	case broker.Fenced:
		c.unfence(ctx, broker)
	default:
		c.renewSession(ctx, id)
		ctx.Idle()
	}
	if request.ImageVersion < c.image.Version {
		response.Image = c.image
	}
	return response
}

func (c *Controller) unfence(ctx node.Context, broker protocol.BrokerImage) {
	c.renewSession(ctx, broker.ID)
	d := c.draft(ctx)
	broker.Fenced = false
	d.putBroker(broker)
	ctx.Report(fact.Fact{Kind: fact.BrokerJoined, Broker: broker.ID})
	reportIfUnreachable(ctx, broker)
	d.electAll(usualElection)
	c.publish(d)
}

func reportIfUnreachable(ctx node.Context, broker protocol.BrokerImage) {
	if broker.Unreachable {
		ctx.Report(fact.Fact{
			Kind: fact.BrokerUnreachable, Level: fact.Warning, Broker: broker.ID,
			More: []text.Arg{text.S("host", broker.Host), text.S("port", strconv.Itoa(int(broker.Port)))},
		})
	}
}

// shutDown takes two heartbeats: the first moves the broker's work away, and the second lets it go.
func (c *Controller) shutDown(ctx node.Context, broker protocol.BrokerImage) (mayStop bool) {
	if broker.Fenced {
		return true
	}
	d := c.draft(ctx)
	if broker.ShuttingDown {
		broker.Fenced = true
		d.putBroker(broker)
		ctx.Cancel(sessionTimer(broker.ID))
	} else {
		broker.ShuttingDown = true
		d.putBroker(broker)
		d.withdraw(broker.ID, fact.LeaderShutDown)
		c.renewSession(ctx, broker.ID)
	}
	c.publish(d)
	return broker.Fenced
}

func (d *draft) expireSession(id int32) {
	broker := *d.image.Broker(id)
	broker.Fenced = true
	d.putBroker(broker)
	d.ctx.Report(fact.Fact{Kind: fact.BrokerFenced, Level: fact.Warning, Broker: id, Duration: int64(d.config.BrokerSessionTimeout)})
	d.withdraw(id, fact.LeaderFenced)
}

// withdraw takes a broker out of every ISR, which moves the leadership of the partitions that it led.
func (d *draft) withdraw(broker int32, cause fact.Cause) {
	for tp, partition := range partitionsOf(d.image) {
		if slices.Contains(partition.ISR, broker) {
			target := *partition
			target.ISR = without(target.ISR, broker)
			d.change(tp, target, usualElection, cause)
		}
	}
}
