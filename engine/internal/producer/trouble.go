package producer

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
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
	p.keepFailure(t.count, t.exception)
	p.Txn.spoil(t.exception)
	if p.told.isFresh(ctx.Now, string(t.cause)+string(t.code)) {
		p.report(ctx, fact.Fact{
			Kind: fact.SendFailed, Cause: t.cause, Level: fact.Warning, Partition: t.partition, Count: t.count,
			Duration: int64(t.waited), Error: t.exception.Name, More: []text.Arg{text.Sub("why", explain(t.code))},
		})
	}
}

func (p *Producer) keepFailure(count int64, exception protocol.Exception) {
	switch last := len(p.Failures) - 1; {
	case !p.Options.KeepFailures:
	case last >= 0 && (p.Failures[last].Exception == exception || last == keptFailures):
		p.Failures[last].Count += count
	default:
		p.Failures = append(p.Failures, Failure{Count: count, Exception: exception})
	}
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
	default:
		return text.M("producer.why.other", text.S("error", string(code)))
	}
}
