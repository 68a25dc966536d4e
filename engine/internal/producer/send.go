package producer

import (
	"fmt"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// runJob calls send() for each record that is due, until the job ends or has to wait.
func (p *Producer) runJob(ctx node.Context, job *Job, wake *sim.Time) (finished bool) {
	salt, clock := sim.Draw(ctx.Seed, p.Options.Name, int64(job.Ticket)), p.clock(ctx)
	var next record.Record
	for {
		if job.awaited != 0 && p.batches.holds(job.awaited) {
			return false
		}
		if job.awaited = 0; job.handedAll() {
			return true
		}
		if job.Rate > 0 && job.nextDue() > ctx.Now {
			// A fast stream wakes once a turn rather than once a record.
			*wake = min(*wake, max(job.nextDue(), ctx.Now.Add(turnLength)))
			return false
		}
		if p.app.allowance == 0 {
			*wake = min(*wake, ctx.Now.Add(turnLength))
			return false
		}
		job.fill(&next, &p.app.space, salt, clock)
		if blocked := p.send(ctx, job, &next); blocked != NotBlocked && !p.giveUp(ctx, job, &next, blocked) {
			*wake = min(*wake, job.BlockedSince.Add(p.Settings.MaxBlock))
			return false
		}
		p.app.allowance--
		job.Sent++
		if job.Blocked != NotBlocked && job.Rate > 0 {
			// The thread was asleep: a stream goes on at its rate, and does not burst to catch up.
			job.pacedAt, job.pacedFrom = ctx.Now, job.Sent-1
		}
		job.Blocked = NotBlocked
		p.Stats.began(ctx.Now)
	}
}

// send is the client's send(): it puts the record in a batch, fails it, or says what it must wait for.
func (p *Producer) send(ctx node.Context, job *Job, r *record.Record) Blocked {
	if p.Txn.State == TransactionDoomed {
		p.fail(ctx, trouble{count: 1, record: *r, exception: p.Txn.doom, cause: fact.InDoomedTransaction})
		return NotBlocked
	}
	if p.batches.topic == nil || job.HasPartition && int(job.Partition) >= len(p.batches.topic.Partitions) {
		if p.Metadata.TopicError(p.Options.Topic) != protocol.InvalidTopic {
			return OnMetadata
		}
		invalid := protocol.InvalidTopic.Exception("Invalid topics: [" + p.Options.Topic + "]")
		p.fail(ctx, trouble{count: 1, record: *r, exception: invalid, cause: fact.BadTopicName})
		return NotBlocked
	}
	size := r.SizeUpperBound()
	if size > p.Settings.MaxRequestSize || int64(size) > p.Settings.BufferMemory {
		ctx.Toil(1) // Wording the exception takes as long as an event.
		p.fail(ctx, p.tooLarge(r, size))
		return NotBlocked
	}
	if p.batches.held > p.app.room {
		return OnMemory
	}
	partition, sticky := job.Partition, false
	if !job.HasPartition {
		partition, sticky = p.place(ctx, r)
	}
	batch, bytes := p.batches.append(ctx.Now, partition, r, size, &p.Settings)
	if batch == 0 {
		return OnMemory
	}
	if sticky {
		p.stuck(ctx, bytes)
	}
	if job.Sync {
		job.awaited = batch
	}
	return NotBlocked
}

func (p *Producer) tooLarge(r *record.Record, size int) trouble {
	limit := fmt.Sprintf("%d, which is the value of the max.request.size configuration.", p.Settings.MaxRequestSize)
	if size <= p.Settings.MaxRequestSize {
		limit = "the total memory buffer you have configured with the buffer.memory configuration."
	}
	message := fmt.Sprintf("The message is %d bytes when serialized which is larger than %s", size, limit)
	return trouble{count: 1, record: *r, exception: protocol.MessageTooLarge.Exception(message), cause: fact.TooLargeToSend}
}

// giveUp fails the record once send() has waited for max.block.ms.
func (p *Producer) giveUp(ctx node.Context, job *Job, r *record.Record, blocked Blocked) bool {
	if job.Blocked == NotBlocked {
		job.BlockedSince = ctx.Now
	}
	job.Blocked = blocked
	if ctx.Now < job.BlockedSince.Add(p.Settings.MaxBlock) {
		return false
	}
	waited := p.Settings.MaxBlock.Millis()
	failure := trouble{count: 1, record: *r, cause: fact.NoSuchTopic, waited: p.Settings.MaxBlock, partition: job.Partition}
	switch {
	case blocked == OnMemory:
		failure.cause = fact.BufferFull
		failure.exception = protocol.Exception{Name: "BufferExhaustedException", Message: fmt.Sprintf(
			"Failed to allocate %d bytes within the configured max blocking time %d ms.", p.Settings.BatchSize, waited)}
	case p.batches.topic != nil:
		failure.cause = fact.NoSuchPartition
		failure.exception = protocol.RequestTimedOut.Exception(fmt.Sprintf(
			"Partition %d of topic %s with partition count %d is not present in metadata after %d ms.",
			job.Partition, p.Options.Topic, len(p.batches.topic.Partitions), waited))
	default:
		if p.Metadata.TopicError(p.Options.Topic) == protocol.None {
			failure.cause = fact.NoBrokerAnswers
		}
		failure.exception = protocol.RequestTimedOut.Exception(fmt.Sprintf(
			"Topic %s not present in metadata after %d ms.", p.Options.Topic, waited))
	}
	p.fail(ctx, failure)
	return true
}
