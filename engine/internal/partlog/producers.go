package partlog

import (
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// rememberedBatches is why an idempotent producer may have at most five requests in flight.
const rememberedBatches = 5

// producerExpiry is producer.id.expiration.ms.
const producerExpiry = sim.Day

// producers is what a log knows of each idempotent producer. It follows from the batches alone, so a follower
// that becomes leader recognises the same repeats.
type producers struct {
	byID map[int64]*producer
	// incomplete is set once a producer may have been forgotten. A stranger may then start a transaction at
	// any sequence, as one without transactions always may.
	incomplete bool
}

type producer struct {
	epoch int16
	// recent holds the latest batches of this epoch, newest first; only the first remembered are in use.
	recent        [rememberedBatches]storedBatch
	remembered    int
	lastTimestamp int64
	// lastOffset is that of its last data batch, or of a marker that began the epoch.
	lastOffset    int64
	inTransaction bool
}

type storedBatch struct {
	baseOffset                                 int64
	baseSequence, lastOffsetDelta, leaderEpoch int32
}

func (b *storedBatch) nextOffset() int64 { return b.baseOffset + int64(b.lastOffsetDelta) + 1 }

// sequenced is false for markers and for what a coordinator writes on a producer's behalf.
func sequenced(batch *record.Batch) bool {
	return batch.ProducerID != record.NoProducerID && batch.BaseSequence >= 0
}

// firstCopy recognises a batch that is sent again.
func (ps *producers) firstCopy(batch *record.Batch) *storedBatch {
	if !sequenced(batch) {
		return nil
	}
	p := ps.byID[batch.ProducerID]
	if p == nil || p.epoch != batch.ProducerEpoch {
		return nil
	}
	for i := range p.remembered {
		if first := &p.recent[i]; first.baseSequence == batch.BaseSequence && first.lastOffsetDelta == batch.LastOffsetDelta {
			return first
		}
	}
	return nil
}

// hasMarker recognises a marker that is sent again. Each marker raises the epoch, so a late repeat cannot end the
// producer's next transaction.
func (ps *producers) hasMarker(batch *record.Batch) bool {
	if batch.Control == record.Data {
		return false
	}
	p := ps.byID[batch.ProducerID]
	return p != nil && batch.ProducerEpoch <= p.epoch
}

// check refuses a fenced producer and a gap in the sequence.
func (ps *producers) check(batch *record.Batch) protocol.Error {
	if batch.ProducerID == record.NoProducerID {
		return protocol.None
	}
	var expected int32
	switch p := ps.byID[batch.ProducerID]; {
	case p == nil && (ps.incomplete || !batch.Transactional):
		return protocol.None
	case p == nil:
	case batch.ProducerEpoch < p.epoch:
		return protocol.InvalidProducerEpoch
	case p.inTransaction && !batch.Transactional:
		return protocol.InvalidTxnState
	case batch.ProducerEpoch == p.epoch && p.remembered > 0:
		expected = p.recent[0].baseSequence + p.recent[0].lastOffsetDelta + 1
	}
	if sequenced(batch) && batch.BaseSequence != expected {
		return protocol.OutOfOrderSequenceNumber
	}
	return protocol.None
}

// track notes a stored batch in the state of its producer and of its transaction.
func (l *Log) track(batch *record.Batch) {
	if batch.ProducerID == record.NoProducerID {
		return
	}
	p := l.producers.entry(batch.ProducerID)
	if batch.ProducerEpoch != p.epoch {
		p.epoch, p.remembered = batch.ProducerEpoch, 0
	}
	if sequenced(batch) {
		copy(p.recent[1:], p.recent[:])
		p.recent[0] = storedBatch{batch.BaseOffset, batch.BaseSequence, batch.LastOffsetDelta, batch.LeaderEpoch}
		p.remembered = min(p.remembered+1, rememberedBatches)
	}
	if batch.Control == record.Data || p.remembered == 0 {
		p.lastOffset = batch.LastOffset()
	}
	p.lastTimestamp = batch.MaxTimestamp
	switch {
	case batch.Control != record.Data:
		p.inTransaction = false
		l.transactions.end(batch)
	case batch.Transactional && !p.inTransaction:
		p.inTransaction = true
		l.transactions.begin(batch)
	}
}

func (ps *producers) entry(id int64) *producer {
	p := ps.byID[id]
	if p == nil {
		if ps.byID == nil {
			ps.byID = map[int64]*producer{}
		}
		p = &producer{}
		ps.byID[id] = p
	}
	return p
}

// needs reports whether a follower could not rebuild a producer's state without this batch.
func (ps *producers) needs(batch *record.Batch) bool {
	p := ps.byID[batch.ProducerID]
	return p != nil && p.lastOffset == batch.LastOffset()
}

// expire forgets the producers that have been silent for long.
func (ps *producers) expire(now sim.Time) {
	for id, p := range ps.byID {
		if !p.inTransaction && now.Millis()-p.lastTimestamp >= producerExpiry.Millis() {
			delete(ps.byID, id)
			ps.incomplete = true
		}
	}
}
