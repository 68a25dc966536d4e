package consumer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// forwarder is the producer of a read-process-write application. Producer is nil in any other.
//
// The producer refuses calls only when it is dead or out of step with its transaction. The loop keeps in step, and
// onForwarderEvent ends the process with the producer, so those errors are not looked at.
type forwarder struct {
	*producer.Producer
	unsent []outgoing
	// ticket is the flush or the commit that the application waits for.
	ticket    producer.Ticket
	flushedAt sim.Time
	offsets   []protocol.PartitionOffset
	// commits and failed are the producer's counts before this poll's records.
	commits, failed int64
	initialized     bool
}

// outgoing are the records for one topic.
type outgoing struct {
	topic   string
	records []record.Record
}

func (f *forwarder) prepare(options *Options, handlerSends bool) (err error) {
	if options.ForwardTo == "" && options.TransactionalID == "" && !handlerSends {
		return nil
	}
	var config settings.Overrides
	if options.TransactionalID != "" {
		config = config.Set("transactional.id", options.TransactionalID)
	}
	f.Producer, err = producer.New(producer.Options{
		Name: options.Name, Topic: options.ForwardTo, Client: options.Client, Config: config, Embedded: true,
	})
	return err
}

// Forwarder is the producer that writes to Options.ForwardTo and for the handler, or nil.
func (c *Consumer) Forwarder() *producer.Producer { return c.forwarder.Producer }

func (f *forwarder) start(ctx node.Context) {
	if f.Producer != nil {
		f.Start(ctx)
	}
}

func (f *forwarder) transactional() bool { return f.Producer != nil && f.Transactional() }

// ready is false until initTransactions() has settled what the last holder of the id left open.
func (f *forwarder) ready() bool { return f.initialized || !f.transactional() }

func (f *forwarder) begin(ctx node.Context) {
	if f.Producer == nil {
		return
	}
	f.commits, f.failed = f.Txn.Commits, f.Stats.Failed
	if f.Transactional() {
		_ = f.Begin(ctx)
	}
}

func (f *forwarder) add(topic string, r *record.Record) {
	copied := *r
	copied.Timestamp = producer.NoTimestamp
	at := slices.IndexFunc(f.unsent, func(o outgoing) bool { return o.topic == topic })
	if at < 0 {
		at, f.unsent = len(f.unsent), append(f.unsent, outgoing{topic: topic})
	}
	f.unsent[at].records = append(f.unsent[at].records, copied)
}

func (f *forwarder) send(ctx node.Context) {
	for _, each := range f.unsent {
		_ = f.SendTo(ctx, each.topic, producer.OrderOf(each.records))
	}
	f.unsent = nil
}

// flush makes the output safe before the offsets are committed, or commits both in one transaction.
func (c *Consumer) flush(ctx node.Context) {
	f := &c.forwarder
	c.app.stage, f.flushedAt = flushing, ctx.Now
	if !f.Transactional() {
		f.ticket = f.Flush(ctx)
		return
	}
	member := c.identity()
	if c.Options.subscribes() && c.member.state == outside {
		member.MemberID, member.Generation = c.member.lastID, c.member.lastGeneration
	}
	f.offsets = c.positions()
	_ = f.SendOffsets(ctx, protocol.TxnOffsets{
		Group: member.Group, MemberID: member.MemberID, InstanceID: member.InstanceID, Generation: member.Generation, Offsets: f.offsets,
	})
	f.ticket, _ = f.Commit(ctx)
}

// flushDeadline is when commitTransaction() throws for the last time. Until it is closed, the application calls it again.
func (c *Consumer) flushDeadline() sim.Time {
	if c.life != closing || !c.forwarder.transactional() {
		return sim.Never
	}
	return c.forwarder.flushedAt.Add(c.forwarder.Settings.MaxBlock)
}

func (c *Consumer) awaitFlush(ctx node.Context) (over bool) {
	f := &c.forwarder
	switch {
	case !f.Done(f.ticket) && ctx.Now >= c.flushDeadline():
		c.die(ctx, protocol.Exception{Name: "TimeoutException"}, fact.Fact{})
		return false
	case !f.Done(f.ticket):
		return false
	case !f.Transactional():
		if f.Stats.Failed > f.failed {
			c.Error = f.Error
		}
	case f.Txn.Commits > f.commits:
		c.noteCommitted(f.offsets)
	default:
		c.Error = f.Error
		c.report(ctx, fact.Fact{Kind: fact.CommitFailed, Cause: fact.CommitAborted, Level: fact.Warning, Error: c.Error.Name})
		for i := range c.partitions {
			c.forgetPosition(&c.partitions[i])
		}
		c.fetcher.outdate()
	}
	c.afterWork(ctx)
	return true
}

func (c *Consumer) onForwarderEvent(ctx node.Context) {
	switch f := &c.forwarder; {
	case !f.Running():
		c.die(ctx, f.Error, fact.Fact{Cause: fact.ForwarderFenced})
	case !f.ready() && f.Initialized():
		f.initialized = true
		c.advance(ctx)
	case c.app.stage == flushing && c.app.hungAt == 0 && f.Done(f.ticket):
		c.advance(ctx)
	}
}

// StopWriting hangs an application that is forwarding records, and reports whether it was.
func (c *Consumer) StopWriting(ctx node.Context) bool {
	if c.forwarder.Producer == nil || c.app.hungAt != 0 || c.app.stage == polling {
		return false
	}
	return c.Hang(ctx.As(ctx.Self)) == nil
}
