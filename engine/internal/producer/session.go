package producer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

// session is the producer id and epoch of an idempotent producer, and the one request at a time that it has with a
// coordinator, sent again until it is answered for good.
type session struct {
	protocol.ProducerSession
	known   bool
	request protocol.Message
	call    node.CallID
	backoff client.Backoff
}

var sessionRetryTimer = node.Timer{Kind: "producer.session.retry"}

// stamp gives a batch its producer id and sequence number when it is first sent.
func (p *Producer) stamp(q *queue, next *pending) {
	if !p.Settings.EnableIdempotence || next.batch.ProducerID != record.NoProducerID {
		return
	}
	if q.nextSequence == 0 {
		q.epoch, q.storedSequence = p.session.Epoch, 0
	}
	// No one else has seen this batch yet, but a copy of the world may share it.
	stamped := *next.batch
	stamped.ProducerID, stamped.ProducerEpoch, stamped.BaseSequence = p.session.ID, q.epoch, q.nextSequence
	stamped.Transactional = p.Transactional()
	next.batch = &stamped
	q.nextSequence += stamped.Count
}

// resequence starts a partition's numbering again under a new epoch, once nothing of it is in flight.
func (p *Producer) resequence(q *queue) {
	if !q.unsequence || slices.ContainsFunc(q.batches, func(b pending) bool { return b.call != 0 }) {
		return
	}
	p.session.Epoch++
	q.unsequence, q.nextSequence = false, 0
	for i := range q.batches {
		if old := q.batches[i].batch; old != nil && old.ProducerID != record.NoProducerID {
			blank := *old
			blank.ProducerID = record.NoProducerID
			q.batches[i].batch = &blank
		}
	}
}

// maintainSession asks for what batches are waiting on: a producer id, or a place in the transaction.
func (p *Producer) maintainSession(ctx node.Context) {
	switch {
	case p.session.request != nil || !p.Settings.EnableIdempotence:
	case p.Transactional():
		p.addPartitions(ctx)
	case !p.session.known:
		p.ask(ctx, &protocol.InitProducerIDRequest{})
	}
}

func (p *Producer) ask(ctx node.Context, request protocol.Message) {
	p.session.request = request
	p.session.backoff = client.Backoff{Initial: transactionRetryPause, Max: p.Settings.RetryBackoffMax}
	p.sendSessionRequest(ctx)
}

// addressee is the coordinator that takes the present request, or nil if any broker does.
func (p *Producer) addressee() *client.Coordinator {
	if _, forGroup := p.session.request.(*protocol.TxnOffsetCommitRequest); forGroup {
		return &p.Txn.groupCoordinator
	}
	if p.Transactional() {
		return &p.Txn.coordinator
	}
	return nil
}

func (p *Producer) sendSessionRequest(ctx node.Context) {
	switch to := p.addressee(); {
	case p.session.request == nil || p.session.call != 0:
	case to == nil:
		p.session.call = p.Metadata.AskAny(ctx, p.session.request)
	case to.Known:
		p.session.call = ctx.Call(to.Address, p.session.request, p.Settings.RequestTimeout)
	default:
		to.Find(ctx, &p.Metadata)
	}
}

func (p *Producer) onSessionTimer(ctx node.Context, timer node.Timer) client.Outcome {
	if timer == sessionRetryTimer {
		ctx.Idle()
		p.sendSessionRequest(ctx)
		return client.Handled
	}
	return max(p.Txn.coordinator.OnTimer(ctx, &p.Metadata, timer), p.Txn.groupCoordinator.OnTimer(ctx, &p.Metadata, timer))
}

func (p *Producer) onSessionReply(ctx node.Context, reply node.Reply) client.Outcome {
	found := max(p.Txn.coordinator.OnReply(ctx, &p.Metadata, reply), p.Txn.groupCoordinator.OnReply(ctx, &p.Metadata, reply))
	if found == client.News {
		p.sendSessionRequest(ctx)
	}
	if found != client.NotMine || reply.Call != p.session.call {
		return min(found, client.Handled)
	}
	to := p.addressee()
	if p.session.call = 0; to == nil {
		p.session.call = p.Metadata.TryNext(ctx, reply)
	}
	err := reply.Error
	response, answered := reply.Response.(*protocol.TxnResponse)
	if answered {
		err = response.Error
	}
	switch {
	case p.session.call != 0:
		ctx.Idle()
	case to != nil && client.Gone(err):
		to.Lost(ctx)
	case err.Retriable():
		ctx.Idle()
		p.session.backoff.Schedule(ctx, sessionRetryTimer)
	default:
		if p.session.request = nil; to != nil {
			to.Answered()
		}
		p.onSessionAnswer(ctx, reply.Request, response)
		return client.News
	}
	return client.Handled
}

func (p *Producer) onSessionAnswer(ctx node.Context, request protocol.Message, response *protocol.TxnResponse) {
	_, forGroup := request.(*protocol.TxnOffsetCommitRequest)
	switch err := response.Error; {
	case err == protocol.ProducerFenced || err == protocol.InvalidProducerEpoch:
		p.die(ctx, err.Exception(""), fact.Fenced)
	case err != protocol.None && forGroup:
		p.Error = protocol.Exception{Name: "CommitFailedException", Message: string(err)}
		p.Txn.spoil(p.Error)
	case err != protocol.None:
		p.die(ctx, err.Exception(""), "")
	default:
		p.onGranted(ctx, request, response.Producer)
	}
}

// adoptSession starts every partition's numbering again.
func (p *Producer) adoptSession(granted protocol.ProducerSession) {
	p.session.ProducerSession, p.session.known = granted, true
	for i := range p.batches.queues {
		p.batches.queues[i].nextSequence = 0
	}
	for _, topic := range p.parked {
		for i := range topic.queues {
			topic.queues[i].nextSequence = 0
		}
	}
}
