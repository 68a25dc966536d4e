// Package controller is the cluster's KRaft controller. It decides what exists and who leads, and publishes each
// decision as a new metadata image. It never fails and holds no records: logs and replication are the broker's.
package controller

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Controller runs at node.Controller.
type Controller struct {
	config settings.Broker
	image  *protocol.Image
	// incarnations name the process behind each registration.
	incarnations map[int32]int64
	// notCreated holds the topics whose failed auto-creation has been told, because clients keep asking.
	notCreated map[string]bool
}

const sessionTimerKind = "broker-session"

var (
	preferredElectionTimer = node.Timer{Kind: "preferred-election"}
	uncleanElectionTimer   = node.Timer{Kind: "unclean-election"}
)

// New returns the controller of an empty cluster.
func New(config settings.Broker) *Controller {
	return &Controller{
		config: config, image: &protocol.Image{}, incarnations: map[int32]int64{}, notCreated: map[string]bool{},
	}
}

// Start registers the first brokers at once, so that a new cluster is ready from its first instant.
func (c *Controller) Start(ctx node.Context, founders []protocol.BrokerImage) {
	d := c.draft(ctx)
	for _, founder := range founders {
		founder.Epoch = d.image.Version
		d.putBroker(founder)
		c.renewSession(ctx, founder.ID)
		reportIfUnreachable(ctx, founder)
	}
	c.image = d.image
	if interval := c.config.LeaderImbalanceCheckInterval; c.config.AutoLeaderRebalanceEnable {
		ctx.Check(preferredElectionTimer, interval, interval)
	}
	ctx.Check(uncleanElectionTimer, c.config.UncleanLeaderElectionInterval, c.config.UncleanLeaderElectionInterval)
}

// Image is the latest metadata.
func (c *Controller) Image() *protocol.Image { return c.image }

// Settings are the cluster's broker settings, from which topics take their defaults.
func (c *Controller) Settings() *settings.Broker { return &c.config }

// OnRequest serves brokers, and the admin requests that they forward.
func (c *Controller) OnRequest(ctx node.Context, request node.Request) {
	switch body := request.Body.(type) {
	case *protocol.BrokerHeartbeatRequest:
		ctx.Respond(request.Caller, c.heartbeat(ctx, int32(request.From), body))
	case *protocol.BrokerRegistrationRequest:
		ctx.Respond(request.Caller, c.register(ctx, body))
	case *protocol.AlterPartitionRequest:
		ctx.Respond(request.Caller, c.alterPartitions(ctx, int32(request.From), body))
	case *protocol.AutoCreateTopicRequest:
		c.autoCreate(ctx, &body.Topic)
	case protocol.ControllerRequest:
		d := c.draft(ctx)
		results := d.administer(body)
		c.publish(d)
		ctx.Respond(request.Caller, &protocol.AdminResponse{Results: results, Image: c.image})
	}
}

func (d *draft) administer(request protocol.ControllerRequest) []protocol.AdminResult {
	switch request := request.(type) {
	case *protocol.CreateTopicsRequest:
		return each(request.Topics, d.createTopic)
	case *protocol.DeleteTopicsRequest:
		return each(request.Topics, d.deleteTopic)
	case *protocol.CreatePartitionsRequest:
		return each(request.Topics, d.createPartitions)
	case *protocol.IncrementalAlterConfigsRequest:
		return []protocol.AdminResult{d.alterConfigs(request)}
	case *protocol.AlterBrokerConfigsRequest:
		return []protocol.AdminResult{d.alterBrokerConfigs(request).aboutTopic("")}
	case *protocol.ElectLeadersRequest:
		return d.electLeaders(request)
	case *protocol.AlterPartitionReassignmentsRequest:
		return each(request.Partitions, func(move protocol.Reassignment) protocol.AdminResult {
			return d.reassign(move, request.KeepReplicationFactor).about(move.Partition)
		})
	case *protocol.ListPartitionReassignmentsRequest:
		return d.listReassignments()
	default:
		return nil
	}
}

func each[T any](items []T, decide func(T) protocol.AdminResult) []protocol.AdminResult {
	results := make([]protocol.AdminResult, len(items))
	for i, item := range items {
		results[i] = decide(item)
	}
	return results
}

// OnReply is never called: the controller asks nobody anything.
func (*Controller) OnReply(node.Context, node.Reply) {}

// OnTimer ends a broker's session or holds a periodic election.
func (c *Controller) OnTimer(ctx node.Context, timer node.Timer) {
	d := c.draft(ctx)
	switch timer {
	case preferredElectionTimer:
		d.electAll(preferredElection)
		ctx.Idle()
	case uncleanElectionTimer:
		d.electAll(usualElection)
		ctx.Idle()
	default:
		d.expireSession(int32(timer.Number))
	}
	c.publish(d)
}

// QuietUntil is now while a periodic election would change a leader.
func (c *Controller) QuietUntil(ctx node.Context, _ int64) sim.Time {
	d := c.draft(ctx)
	for tp, partition := range partitionsOf(c.image) {
		if d.wouldElect(tp, partition, usualElection) ||
			c.config.AutoLeaderRebalanceEnable && d.wouldElect(tp, partition, preferredElection) {
			return ctx.Now
		}
	}
	return sim.Never
}

// publish makes a draft the truth. A fenced broker, which may be out of reach, gets it with its next heartbeat.
func (c *Controller) publish(d *draft) {
	if !d.changed {
		return
	}
	d.ctx.Busy()
	d.facts.Close(d.ctx)
	c.image = d.image
	update := &protocol.ImageUpdate{Image: c.image}
	for _, broker := range c.image.Brokers {
		if !broker.Fenced {
			d.ctx.Send(node.Broker(broker.ID), update)
		}
	}
}
