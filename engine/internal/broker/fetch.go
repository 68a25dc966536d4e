package broker

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// A consumer's fetch is a long poll: it is answered when fetch.min.bytes are there, on any error, or when its wait
// ends. It sees what lies below the high watermark, or below the last stable offset under read_committed.

// parkedFetch is the one fetch that a consumer has waiting at this broker.
type parkedFetch struct {
	caller  node.Caller
	request *protocol.FetchRequest
}

var nothingFetched = &protocol.FetchResponse{}

func (b *Broker) fetch(ctx node.Context, caller node.Caller, request *protocol.FetchRequest) {
	if earlier, found := b.fetches[caller.From]; found {
		ctx.Busy()
		ctx.Respond(earlier.caller, nothingFetched)
		b.unpark(ctx, caller.From)
	}
	if b.readyOrWatch(ctx, caller.From, request) {
		b.answerFetch(ctx, caller, request)
		return
	}
	ctx.Idle()
	b.fetches[caller.From] = parkedFetch{caller: caller, request: request}
	ctx.Park(timer(fetchWaitTimer, caller.From), request.Since, request.MaxWait)
}

// readyOrWatch reports whether a fetch can be answered. If not, its partitions will wake it when they advance.
func (b *Broker) readyOrWatch(ctx node.Context, consumer node.ID, request *protocol.FetchRequest) bool {
	var bytes int64
	sources := sources{broker: b}
	for i := range request.Partitions {
		wanted := &request.Partitions[i]
		r, err := sources.find(wanted)
		if err != protocol.None {
			return true
		}
		if limit := r.readLimit(request.ReadCommitted); wanted.Offset < limit {
			if request.MinBytes <= 1 {
				return true
			}
			bytes += min(r.Log.BytesReady(wanted.Offset, limit), int64(request.PartitionMaxBytes))
		}
		if index, watching := slices.BinarySearch(r.watchers, consumer); !watching {
			ctx.Busy()
			r.watchers = slices.Insert(r.watchers, index, consumer)
		}
	}
	return bytes >= int64(request.MinBytes)
}

// sources finds the replicas of one fetch. A fetch may name thousands of partitions, mostly of the same topic.
type sources struct {
	broker *Broker
	name   string
	topic  *hostedTopic
}

// find allows offsets between the high watermark and the log end: they are in range, but have nothing to read yet.
func (s *sources) find(wanted *protocol.FetchPartition) (*Replica, protocol.Error) {
	if wanted.Partition.Topic != s.name {
		s.name, s.topic = wanted.Partition.Topic, s.broker.topics[wanted.Partition.Topic]
	}
	r := s.topic.replica(wanted.Partition.Partition)
	if r == nil || r.Role != Leader || wanted.CurrentLeaderEpoch != r.leaderEpoch && wanted.CurrentLeaderEpoch != anyEpoch {
		return s.broker.leader(wanted.Partition, wanted.CurrentLeaderEpoch)
	}
	if wanted.Offset < r.Log.LogStartOffset() || wanted.Offset > r.Log.LogEndOffset() {
		return r, protocol.OffsetOutOfRange
	}
	return r, protocol.None
}

// wakeWatchers looks again at the fetches that wait on a replica. A watcher that has none is forgotten.
func (b *Broker) wakeWatchers(ctx node.Context, r *Replica) {
	for _, consumer := range r.watchers {
		if parked, found := b.fetches[consumer]; found && b.readyOrWatch(ctx, consumer, parked.request) {
			b.answerParkedFetch(ctx, consumer)
		}
	}
	r.watchers = slices.DeleteFunc(r.watchers, func(consumer node.ID) bool {
		_, waits := b.fetches[consumer]
		return !waits
	})
}

func (b *Broker) unpark(ctx node.Context, consumer node.ID) {
	delete(b.fetches, consumer)
	ctx.Cancel(timer(fetchWaitTimer, consumer))
}

func (b *Broker) answerParkedFetch(ctx node.Context, consumer node.ID) {
	parked := b.fetches[consumer]
	b.unpark(ctx, consumer)
	b.answerFetch(ctx, parked.caller, parked.request)
}

// answerFetch fills the response in the request's order. Only the very first batch may exceed the limits, so that
// a large record cannot block a consumer.
func (b *Broker) answerFetch(ctx node.Context, caller node.Caller, request *protocol.FetchRequest) {
	ctx.Idle()
	var partitions []protocol.FetchedPartition
	maxBytes, total := min(int(request.MaxBytes), b.config.FetchMaxBytes), 0
	sources := sources{broker: b}
	for i := range request.Partitions {
		wanted := &request.Partitions[i]
		r, err := sources.find(wanted)
		if err == protocol.None && wanted.Offset >= r.readLimit(request.ReadCommitted) {
			continue
		}
		fetched := protocol.FetchedPartition{Partition: wanted.Partition, Error: err, FetchOffset: wanted.Offset}
		if err == protocol.None {
			room := min(int(request.PartitionMaxBytes), maxBytes-total)
			batches, bytes := r.Log.Read(wanted.Offset, r.readLimit(request.ReadCommitted), room, total == 0)
			if bytes == 0 {
				continue
			}
			ctx.Busy()
			fetched.Batches, total = batches, total+bytes
			if request.ReadCommitted {
				fetched.Aborted = r.Log.Aborted(wanted.Offset, batches[len(batches)-1].NextOffset())
			}
		}
		if r != nil {
			fetched.HighWatermark, fetched.LastStable = r.Log.HighWatermark(), r.Log.LastStableOffset()
			fetched.LogStartOffset = r.Log.LogStartOffset()
		}
		partitions = append(partitions, fetched)
	}
	if partitions == nil {
		ctx.Respond(caller, nothingFetched)
	} else {
		ctx.Respond(caller, &protocol.FetchResponse{Partitions: partitions})
	}
}
