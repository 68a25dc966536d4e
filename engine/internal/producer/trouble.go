package producer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// trouble is records failing, and why.
type trouble struct {
	count     int64
	exception protocol.Exception
	cause     fact.Cause
	partition int32
	waited    sim.Duration
	// What failed is a batch, or else one record that never got into one.
	batch  *record.Batch
	record record.Record
	// code is the last error from a broker, if any.
	code protocol.Error
}

// toldTrouble keeps a trouble that goes on from filling the list of facts.
type toldTrouble map[string]sim.Time

const (
	tellAgainAfter = sim.Minute
	keptFailures   = 1000
)

func (t *toldTrouble) isFresh(now sim.Time, story string) bool {
	if *t == nil {
		*t = toldTrouble{}
	}
	if at, told := (*t)[story]; told && now.Sub(at) < tellAgainAfter {
		return false
	}
	(*t)[story] = now
	return true
}

// fail hands the application an exception for records that will not be sent again.
func (p *Producer) fail(ctx node.Context, t trouble) {
	p.Stats.Failed += t.count
	p.Error = t.exception
	if p.Options.KeepFailures {
		p.keepFailedRecords(&t)
	}
	p.Txn.spoil(t.exception)
	if p.told.isFresh(ctx.Now, string(t.cause)+string(t.code)) {
		p.report(ctx, fact.Fact{
			Kind: fact.SendFailed, Cause: t.cause, Level: fact.Warning, Partition: t.partition, Count: t.count,
			Duration: int64(t.waited), Error: t.exception.Name, More: []text.Arg{text.Sub("why", explain(t.code))},
		})
	}
}

func (p *Producer) keepFailedRecords(t *trouble) {
	size := func(field record.Bytes, padding int32) int {
		if !field.Present {
			return -1
		}
		return len(field.Text) + int(padding)
	}
	keep := func(r *record.Record) {
		p.keepFailure(Failure{Count: 1, Exception: t.exception, KeySize: size(r.Key, 0), ValueSize: size(r.Value, r.Padding)})
	}
	if t.batch == nil {
		keep(&t.record)
		return
	}
	for cursor := t.batch.Cursor(); cursor.Next(); {
		keep(&cursor.Record)
	}
}

func (p *Producer) keepFailure(failure Failure) {
	if !p.Options.KeepFailures {
		return
	}
	if last := len(p.Failures) - 1; last >= 0 {
		kept := &p.Failures[last]
		if last == keptFailures || kept.Exception == failure.Exception && kept.KeySize == failure.KeySize && kept.ValueSize == failure.ValueSize {
			kept.Count += failure.Count
			return
		}
	}
	p.Failures = append(p.Failures, failure)
}

func (p *Producer) tellRetry(ctx node.Context, at placed, sent *pending) {
	retry := fact.Fact{
		Kind: fact.Retrying, Level: fact.Notice, Partition: at.partition, Broker: at.leader, Count: int64(sent.batch.Count),
		Error: string(sent.lastError), More: []text.Arg{text.Sub("why", explain(sent.lastError))},
	}
	switch err := sent.lastError; {
	case p.Metadata.Address(at.leader) == node.Nowhere:
		retry.Cause, retry.Level = fact.WrongAddress, fact.Warning
		if broker := p.Metadata.Image.Broker(at.leader); broker != nil {
			retry.More = []text.Arg{text.S("host", broker.Host), text.N("port", broker.Port)}
		}
	case err != protocol.NetworkException && err != protocol.RequestTimedOut && err != protocol.NotEnoughReplicasAfterAppend:
	case p.Settings.EnableIdempotence:
		retry.Cause = fact.UnsureWithIdempotence
	default:
		retry.Cause, retry.Level = fact.UnsureWithoutIdempotence, fact.Warning
	}
	if p.told.isFresh(ctx.Now, string(retry.Cause)+retry.Error) {
		p.report(ctx, retry)
	}
}

// explain puts a broker's error in a beginner's words.
func explain(code protocol.Error) text.Message {
	switch code {
	case protocol.None, protocol.RequestTimedOut:
		return text.M("producer.why.no-answer")
	case protocol.NetworkException:
		return text.M("producer.why.connection")
	case protocol.NotLeaderOrFollower, protocol.FencedLeaderEpoch:
		return text.M("producer.why.not-leader")
	case protocol.LeaderNotAvailable:
		return text.M("producer.why.no-leader")
	case protocol.UnknownTopicOrPartition:
		return text.M("producer.why.unknown-partition")
	case protocol.NotEnoughReplicas, protocol.NotEnoughReplicasAfterAppend:
		return text.M("producer.why.few-replicas")
	case protocol.MessageTooLarge:
		return text.M("producer.why.too-large")
	case protocol.RecordListTooLarge:
		return text.M("producer.why.larger-than-segment")
	case protocol.InvalidRecord:
		return text.M("producer.why.needs-key")
	case protocol.InvalidTimestamp:
		return text.M("producer.why.timestamp")
	case protocol.OutOfOrderSequenceNumber:
		return text.M("producer.why.overtaken")
	default:
		return text.M("producer.why.other", text.S("error", string(code)))
	}
}
