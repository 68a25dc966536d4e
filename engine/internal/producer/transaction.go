package producer

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// transactionRetryPause is the first pause before asking a coordinator that is still ending the last transaction.
const transactionRetryPause = 20 * sim.Millisecond

// TransactionState is where a transactional producer stands.
type TransactionState uint8

// The states.
const (
	NoTransaction TransactionState = iota
	TransactionOpen
	// TransactionDoomed follows a failed send: the transaction can only be aborted.
	TransactionDoomed
	Committing
	Aborting
)

// Transaction is the client's side of transactions.
type Transaction struct {
	State TransactionState
	// Commits and Aborts count the transactions that have ended. A commit that fails ends as an abort.
	Commits, Aborts int64
	// WroteAt is when the coordinator heard of the open transaction, which starts its timeout; 0 before that.
	WroteAt sim.Time

	// begun is the state once the application has taken all its steps, so that a wrong call is refused at once.
	begun bool
	// holdStreams keeps streams from adding to a transaction that is about to commit.
	holdStreams bool
	doom        protocol.Exception
	// added lists the partitions that the coordinator knows about.
	added                         []int32
	groupAdded, offsetsSent       bool
	coordinator, groupCoordinator client.Coordinator
}

// Transactional reports whether transactional.id is set.
func (p *Producer) Transactional() bool { return p.Settings.TransactionalID != "" }

// Initialized reports whether the producer has its id: for a transactional one, that its predecessor's
// transaction has been settled.
func (p *Producer) Initialized() bool { return p.session.known }

// Begun reports whether a transaction has been begun and not yet told to end.
func (t *Transaction) Begun() bool { return t.begun }

func (t *Transaction) admits(transactional bool, partition int32) bool {
	return !transactional || slices.Contains(t.added, partition)
}

func (t *Transaction) spoil(exception protocol.Exception) {
	if t.State == TransactionOpen {
		t.State, t.doom = TransactionDoomed, exception
	}
}

// Begin opens a transaction.
func (p *Producer) Begin(ctx node.Context) error {
	_, err := p.transact(ctx, step{kind: beginStep}, false, true)
	return err
}

// SendOffsets makes a group's offsets part of the open transaction.
func (p *Producer) SendOffsets(ctx node.Context, offsets protocol.TxnOffsets) error {
	_, err := p.transact(ctx, step{kind: offsetsStep, offsets: offsets}, true, true)
	return err
}

// Commit flushes and commits. If a send has failed, the application aborts instead.
func (p *Producer) Commit(ctx node.Context) (Ticket, error) {
	return p.transact(ctx, step{kind: commitStep}, true, false)
}

// Abort drops what is unsent and aborts.
func (p *Producer) Abort(ctx node.Context) (Ticket, error) {
	return p.transact(ctx, step{kind: abortStep}, true, false)
}

func (p *Producer) transact(ctx node.Context, next step, begunBefore, begunAfter bool) (Ticket, error) {
	name := text.S("name", p.Options.Name)
	switch {
	case p.Phase != Running:
		return 0, text.M("producer.not-running", name)
	case !p.Transactional():
		return 0, text.M("producer.not-transactional", name)
	case p.Txn.begun && !begunBefore:
		return 0, text.M("producer.transaction-open", name)
	case !p.Txn.begun && begunBefore:
		return 0, text.M("producer.no-transaction", name)
	}
	p.Txn.begun = begunAfter
	return p.do(ctx, next), nil
}

func (p *Producer) takeTransactionStep(ctx node.Context, current *step) (done bool) {
	txn := &p.Txn
	switch current.kind {
	case initStep:
		if !p.session.known && p.session.request == nil {
			p.ask(ctx, &protocol.InitProducerIDRequest{TransactionalID: p.Settings.TransactionalID, Timeout: p.Settings.TransactionTimeout})
		}
		return p.session.known
	case beginStep:
		txn.State = TransactionOpen
		return true
	case offsetsStep:
		return p.sendOffsets(ctx, &current.offsets)
	case commitStep:
		return p.commitTransaction(ctx, current)
	default:
		return p.abortTransaction(ctx)
	}
}

func (p *Producer) sendOffsets(ctx node.Context, offsets *protocol.TxnOffsets) (done bool) {
	txn := &p.Txn
	switch {
	case p.session.request != nil:
	case txn.State == TransactionDoomed || txn.offsetsSent:
		txn.offsetsSent, txn.groupAdded = false, false
		return true
	case !txn.groupAdded:
		p.ask(ctx, &protocol.AddPartitionsToTxnRequest{
			TransactionalID: p.Settings.TransactionalID, Producer: p.session.ProducerSession, Group: offsets.Group,
		})
	default:
		if txn.groupCoordinator.Key != offsets.Group {
			txn.groupCoordinator = client.Coordinator{Kind: protocol.GroupCoordinator, Key: offsets.Group, Owner: owner}
		}
		p.ask(ctx, &protocol.TxnOffsetCommitRequest{Producer: p.session.ProducerSession, Offsets: *offsets})
	}
	return false
}

func (p *Producer) commitTransaction(ctx node.Context, current *step) (done bool) {
	if p.Txn.State == TransactionOpen {
		flushed := p.flush(current)
		if p.Txn.holdStreams = current.flushing; !flushed {
			return false
		}
		p.Txn.State = Committing
	}
	if p.Txn.State == TransactionDoomed || p.Txn.State == Aborting {
		return p.abortTransaction(ctx)
	}
	return p.endTransaction(ctx)
}

func (p *Producer) abortTransaction(ctx node.Context) (done bool) {
	if p.Txn.State == NoTransaction {
		return true
	}
	p.Txn.State = Aborting
	for i := len(p.batches.active) - 1; i >= 0; i-- {
		partition := p.batches.active[i]
		for q := &p.batches.queues[partition]; q.next() >= 0; {
			p.Stats.Failed += int64(p.batches.remove(partition, q.next()).batch.Count)
		}
	}
	return p.Buffered() == 0 && p.endTransaction(ctx)
}

// endTransaction tells the coordinator, unless it never heard of this transaction.
func (p *Producer) endTransaction(ctx node.Context) (done bool) {
	switch {
	case p.Txn.State == NoTransaction:
		return true
	case p.session.request != nil:
	case p.Txn.WroteAt == 0:
		p.Txn.ended()
		return true
	default:
		p.ask(ctx, &protocol.EndTxnRequest{
			TransactionalID: p.Settings.TransactionalID, Producer: p.session.ProducerSession, Commit: p.Txn.State == Committing,
		})
	}
	return false
}

func (t *Transaction) ended() {
	if t.State == Committing {
		t.Commits++
	} else {
		t.Aborts++
	}
	t.State, t.added, t.WroteAt, t.holdStreams = NoTransaction, nil, 0, false
}

// addPartitions tells the coordinator about the partitions that have batches waiting.
func (p *Producer) addPartitions(ctx node.Context) {
	var fresh []protocol.TopicPartition
	for _, partition := range p.batches.active {
		if !slices.Contains(p.Txn.added, partition) {
			fresh = append(fresh, protocol.TopicPartition{Topic: p.Options.Topic, Partition: partition})
		}
	}
	if fresh != nil {
		p.ask(ctx, &protocol.AddPartitionsToTxnRequest{
			TransactionalID: p.Settings.TransactionalID, Producer: p.session.ProducerSession, Partitions: fresh,
		})
	}
}

func (p *Producer) onGranted(ctx node.Context, request protocol.Message, granted protocol.ProducerSession) {
	txn := &p.Txn
	switch request := request.(type) {
	case *protocol.InitProducerIDRequest:
		p.adoptSession(granted)
	case *protocol.AddPartitionsToTxnRequest:
		txn.WroteAt, txn.groupAdded = cmp.Or(txn.WroteAt, ctx.Now), txn.groupAdded || request.Group != ""
		for _, tp := range request.Partitions {
			txn.added = append(txn.added, tp.Partition)
		}
	case *protocol.TxnOffsetCommitRequest:
		txn.offsetsSent = true
	case *protocol.EndTxnRequest:
		if !request.Commit && !txn.doom.IsZero() {
			p.report(ctx, fact.Fact{Kind: fact.TransactionSpoilt, Level: fact.Warning, Error: txn.doom.Name})
		}
		txn.doom = protocol.Exception{}
		txn.ended()
		p.adoptSession(granted)
	}
}
