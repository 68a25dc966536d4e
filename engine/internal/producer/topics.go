package producer

import (
	"slices"

	"kafkasandbox/engine/internal/node"
)

// A producer writes to one topic at a time. To turn to another it first flushes, where a real client would keep
// batches for both: the same records arrive in the same order, a round trip later.

// parkedTopic is what must be remembered about a topic that the producer has turned away from.
type parkedTopic struct {
	name   string
	queues []queue
	placer placer
}

// SendTo is Send for any topic.
func (p *Producer) SendTo(ctx node.Context, topic string, order Order) error {
	if p.Options.Topic == "" {
		p.Options.Topic = topic
	}
	p.do(ctx, step{kind: topicStep, topic: topic})
	return p.Send(ctx, order)
}

func (p *Producer) turnTo(ctx node.Context, current *step) (done bool) {
	if current.topic == p.Options.Topic {
		return true
	}
	if !p.flush(current) || len(p.inFlight) > 0 || p.session.request != nil {
		return false
	}
	p.parked = append(p.parked, parkedTopic{name: p.Options.Topic, queues: p.batches.queues, placer: p.placer})
	var next parkedTopic
	if at := slices.IndexFunc(p.parked, func(t parkedTopic) bool { return t.name == current.topic }); at >= 0 {
		next = p.parked[at]
		p.parked = slices.Delete(p.parked, at, at+1)
	} else {
		p.Metadata.Topics = append(slices.Clip(p.Metadata.Topics), current.topic)
		p.Metadata.Refresh(ctx)
	}
	p.Options.Topic, p.batches.queues, p.placer, p.Txn.added = current.topic, next.queues, next.placer, nil
	p.batches.adopt(nil)
	p.batches.adopt(p.Metadata.Image.Topic(current.topic))
	return true
}
