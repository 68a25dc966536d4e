package consumer

import (
	"iter"
	"math"
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

const everything = math.MaxInt64

// Delivery is Count records of one batch, with offsets from From up to, but not including, To.
type Delivery struct {
	Partition protocol.TopicPartition
	Batch     *record.Batch
	From, To  int64
	Count     int64
}

// Records yields the records in order. Each is good until the next.
func (d Delivery) Records() iter.Seq[*record.Record] {
	return func(yield func(*record.Record) bool) {
		for cursor := d.Batch.Cursor(); cursor.Next() && cursor.Offset < d.To; {
			if cursor.Offset >= d.From && !yield(&cursor.Record) {
				return
			}
		}
	}
}

// bookmark remembers a place in a batch, so that reading it a few records at a time does not unpack it each time.
type bookmark struct {
	batch  *record.Batch
	cursor record.Cursor
}

// next returns the first record at or after an offset, or nil.
func (b *bookmark) next(batch *record.Batch, offset int64) *record.Record {
	if b.batch != batch || b.cursor.Offset >= offset {
		b.batch, b.cursor = batch, batch.Cursor()
	}
	for b.cursor.Next() {
		if b.cursor.Offset >= offset {
			return &b.cursor.Record
		}
	}
	return nil
}

// delivers is false for the batches that applications never see: markers and, for read_committed, aborted ones.
func (p *partition) delivers(batch *record.Batch) bool {
	if batch.Control != record.Data {
		return false
	}
	return !batch.Transactional || !slices.ContainsFunc(p.aborted, func(aborted protocol.AbortedTransaction) bool {
		return aborted.ProducerID == batch.ProducerID && aborted.FirstOffset <= batch.BaseOffset && batch.BaseOffset < aborted.LastOffset
	})
}

// take moves up to limit records from the buffer into the application's hand. That is what advances the positions.
func (c *Consumer) take(ctx node.Context, limit int64) {
	f := &c.fetcher
	for i := 0; i < len(f.buffered) && limit > 0; {
		p := c.partition(f.buffered[i])
		limit -= c.takeFrom(p, limit)
		if len(p.fetched) > 0 {
			i++
			continue
		}
		p.aborted, p.reachedEnd = nil, p.reachedEnd || p.position >= p.end
		f.buffered = slices.Delete(f.buffered, i, i+1)
	}
	if c.app.inHand > 0 {
		c.app.lastRecordAt = ctx.Now
	}
}

func (c *Consumer) takeFrom(p *partition, limit int64) (taken int64) {
	bound := c.bound(p)
	for len(p.fetched) > 0 && taken < limit && p.position < bound {
		batch := p.fetched[0]
		next := max(batch.NextOffset(), p.position)
		if p.delivers(batch) {
			from, to := max(p.position, batch.BaseOffset), min(next, bound)
			delivery := c.fetcher.counter.measure(Delivery{Partition: p.TopicPartition, Batch: batch, From: from, To: to}, limit-taken)
			if next = delivery.To; delivery.Count > 0 {
				c.app.hand = append(c.app.hand, delivery)
				taken += delivery.Count
			}
		}
		if p.position, p.handed, p.epoch = next, next, batch.LeaderEpoch; next >= batch.NextOffset() {
			p.fetched = p.fetched[1:]
		}
	}
	c.app.inHand += taken
	return taken
}

// measure counts a delivery's records, and shortens it to at most limit.
func (b *bookmark) measure(d Delivery, limit int64) Delivery {
	if !d.Batch.HasGaps() {
		if d.Count = max(d.To-d.From, 0); d.Count > limit {
			d.Count, d.To = limit, d.From+limit
		}
		return d
	}
	for offset := d.From; ; {
		r := b.next(d.Batch, offset)
		if r == nil || r.Offset >= d.To {
			return d
		}
		if d.Count, offset = d.Count+1, r.Offset+1; d.Count == limit {
			d.To = offset
			return d
		}
	}
}

// dropFromHand gives back what a scheduled run has collected from a partition that it has lost.
func (c *Consumer) dropFromHand(tp protocol.TopicPartition) {
	c.app.hand = slices.DeleteFunc(c.app.hand, func(d Delivery) bool {
		if d.Partition == tp {
			c.app.inHand -= d.Count
		}
		return d.Partition == tp
	})
}
