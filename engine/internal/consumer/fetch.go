package consumer

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// fetcher keeps at most one fetch open with each broker, and none with a broker whose last answer is still buffered.
type fetcher struct {
	open []openFetch
	// buffered lists the partitions with fetched batches, in the order in which poll drains them.
	buffered []protocol.TopicPartition
	// resting lists the brokers that are left alone until the retry timer.
	resting []int32
	backoff client.Backoff
	counter bookmark
}

type openFetch struct {
	call   node.CallID
	broker int32
	// outdated says that the same request would not be sent again.
	outdated bool
}

func (f *fetcher) outdate() {
	for i := range f.open {
		f.open[i].outdated = true
	}
}

func (f *fetcher) rests(broker int32) bool { return slices.Contains(f.resting, broker) }

func (c *Consumer) rest(ctx node.Context, broker int32) {
	f := &c.fetcher
	if len(f.resting) == 0 {
		f.backoff.Schedule(ctx, retryTimer)
	}
	if !f.rests(broker) {
		f.resting = append(f.resting, broker)
	}
}

// onLeaderError asks who leads now, and pauses before trying again.
func (c *Consumer) onLeaderError(ctx node.Context, broker int32) {
	if broker == protocol.NoBroker || c.fetcher.rests(broker) {
		return
	}
	if c.Metadata.Address(broker) == node.Nowhere {
		c.tellWrongAddress(ctx, broker)
	}
	c.Metadata.Refresh(ctx)
	c.rest(ctx, broker)
}

func (c *Consumer) fetch(ctx node.Context) {
	f := &c.fetcher
	var scratch [8]int32
	taken := append(append(scratch[:0], protocol.NoBroker), f.resting...)
	for _, open := range f.open {
		taken = append(taken, open.broker)
	}
	for i := range c.partitions {
		if p := &c.partitions[i]; len(p.fetched) > 0 && !slices.Contains(taken, p.leader) && c.wants(p) {
			taken = append(taken, p.leader)
		}
	}
	for i := range c.partitions {
		if p := &c.partitions[i]; !slices.Contains(taken, p.leader) && c.fetchable(p) {
			taken = append(taken, p.leader)
			c.send(ctx, p.leader, c.fetchRequest(ctx, p.leader))
		}
	}
}

func (c *Consumer) fetchable(p *partition) bool {
	return p.need == needsNothing && len(p.fetched) == 0 && c.wants(p)
}

// wants is false for a partition that a scheduled run has read far enough.
func (c *Consumer) wants(p *partition) bool { return p.position < c.bound(p) }

func (c *Consumer) fetchRequest(ctx node.Context, broker int32) *protocol.FetchRequest {
	config := &c.Settings
	request := &protocol.FetchRequest{
		MinBytes: int32(config.FetchMinBytes), MaxBytes: int32(config.FetchMaxBytes),
		PartitionMaxBytes: int32(config.MaxPartitionFetchBytes),
		// The client hangs up at its request timeout, so nothing depends on how much longer the broker would wait.
		MaxWait: min(config.FetchMaxWait, config.RequestTimeout+sim.Second), Since: ctx.Now, ReadCommitted: config.ReadCommitted,
	}
	for i := range c.partitions {
		if p := &c.partitions[i]; p.leader == broker && c.fetchable(p) {
			request.Partitions = append(request.Partitions,
				protocol.FetchPartition{Partition: p.TopicPartition, Offset: p.position, CurrentLeaderEpoch: p.leaderEpoch})
		}
	}
	return request
}

func (c *Consumer) send(ctx node.Context, broker int32, request *protocol.FetchRequest) {
	call := ctx.Call(c.Metadata.Address(broker), request, c.Settings.RequestTimeout)
	c.fetcher.open = append(c.fetcher.open, openFetch{call: call, broker: broker})
}

func (c *Consumer) onFetch(ctx node.Context, request *protocol.FetchRequest, reply node.Reply) (news bool) {
	f := &c.fetcher
	index := slices.IndexFunc(f.open, func(open openFetch) bool { return open.call == reply.Call })
	open := f.open[index]
	f.open = slices.Delete(f.open, index, index+1)
	response, answered := reply.Response.(*protocol.FetchResponse)
	if !answered {
		if reply.Error == protocol.RequestTimedOut && request.MaxWait >= c.Settings.RequestTimeout {
			c.tellOnce(ctx, "", fact.Fact{Kind: fact.ConsumerStuck, Cause: fact.FetchWaitTooLong, Duration: int64(c.Settings.RequestTimeout)})
		}
		ctx.Idle()
		c.onLeaderError(ctx, open.broker)
		return false
	}
	failed, brought := false, false
	for i := range response.Partitions {
		fetched := &response.Partitions[i]
		switch p := c.partition(fetched.Partition); {
		case !c.Running():
		case p == nil || p.need != needsNothing || p.position != fetched.FetchOffset || len(p.fetched) > 0:
			news = true // The answer is for a position that the consumer has left.
		case fetched.Error == protocol.OffsetOutOfRange:
			c.onOutOfRange(ctx, p)
			news = true
		case fetched.Error != protocol.None:
			failed = true
		default:
			c.buffer(ctx, p, fetched)
			news, brought = true, brought || len(fetched.Batches) > 0
		}
	}
	if brought {
		c.Fetches++
	}
	if failed && c.Running() {
		ctx.Idle()
		c.onLeaderError(ctx, open.broker)
		return news
	}
	if len(f.resting) == 0 && (news || open.outdated) {
		f.backoff.Reset()
	}
	if c.noticeEnds(request) || news || open.outdated || !c.inPoll() || !c.wantsRecords() || c.life != alive {
		return true
	}
	ctx.Idle()
	c.send(ctx, open.broker, request)
	return false
}

func (c *Consumer) buffer(ctx node.Context, p *partition, fetched *protocol.FetchedPartition) {
	if len(fetched.Batches) == 0 {
		return
	}
	p.fetched, p.aborted, p.end = fetched.Batches, fetched.Aborted, fetched.HighWatermark
	if c.Settings.ReadCommitted {
		p.end = fetched.LastStable
	}
	c.fetcher.buffered = append(c.fetcher.buffered, p.TopicPartition)
	flight := fact.Flight{Client: c.displayName(), Topic: p.Topic, Partition: p.Partition, Fetched: true}
	for _, batch := range fetched.Batches {
		if !p.delivers(batch) {
			continue
		}
		if cursor := batch.Cursor(); flight.Count == 0 && cursor.Next() {
			flight.Key, flight.HasKey = cursor.Key.Text, cursor.Key.Present
		}
		flight.Count += batch.Count
	}
	if flight.Count > 0 {
		ctx.Fly(flight)
	}
}

func (c *Consumer) dropFetched(tp protocol.TopicPartition) {
	if p := c.partition(tp); p != nil {
		p.fetched, p.aborted = nil, nil
	}
	c.fetcher.buffered = slices.DeleteFunc(c.fetcher.buffered, func(other protocol.TopicPartition) bool { return other == tp })
}
