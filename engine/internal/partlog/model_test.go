package partlog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// entry is one offset in the naive model, which is a flat list that is searched from the front.
type entry struct {
	offset, timestamp int64
	key               string
	tombstone         bool
	// producer is 0 outside transactions.
	producer int64
	control  record.Control
}

type model struct {
	t      *testing.T
	random *rand.Rand
	log    *Log
	now    sim.Time
	// entries are all that was written and not truncated; gone marks those that the cleaner said it removed.
	entries []entry
	gone    map[int64]bool
}

// outcome is the first marker that follows a transactional record.
func (m *model) outcome(e entry) (marker entry, found bool) {
	for _, later := range m.entries[e.offset:] {
		if later.producer == e.producer && later.control != record.Data {
			return later, true
		}
	}
	return entry{}, false
}

func (m *model) aborted(e entry) bool {
	if e.producer == 0 {
		return false
	}
	marker, _ := m.outcome(e)
	return marker.control == record.AbortMarker
}

// session is a producer's epoch, which is how many markers it has, and its next sequence.
func (m *model) session(producer int64) (epoch int16, sequence int32) {
	for _, e := range m.entries {
		if e.producer == producer && e.control == record.Data {
			sequence++
		} else if e.producer == producer {
			epoch, sequence = epoch+1, 0
		}
	}
	return epoch, sequence
}

func (m *model) write() {
	producer := int64(max(m.random.IntN(5)-2, 0))
	epoch, sequence := m.session(producer)
	var batch *record.Batch
	var added []entry
	if producer != 0 && sequence > 0 && m.random.IntN(2) == 0 {
		batch = record.NewMarker(record.Control(1+m.random.IntN(2)), producer, epoch+1, m.now.Millis())
		added = []entry{{control: batch.Control, timestamp: m.now.Millis()}}
	} else {
		var builder record.Builder
		for range 1 + m.random.IntN(3) {
			e := entry{timestamp: m.now.Millis() - m.random.Int64N(3000), key: fmt.Sprint(m.random.IntN(6)), tombstone: m.random.IntN(8) == 0}
			builder.Append(&record.Record{Timestamp: e.timestamp, Key: record.Of(e.key), Value: record.Bytes{Present: !e.tombstone}})
			added = append(added, e)
		}
		if batch = builder.Build(); producer != 0 {
			inTransaction(from(batch, producer, epoch, sequence))
		}
	}
	want(m.t, "append error", m.log.Append(batch, m.now).Error, protocol.None)
	for _, e := range added {
		e.offset, e.producer = int64(len(m.entries)), producer
		m.entries = append(m.entries, e)
	}
}

// compact checks that each record removed was aborted, a tombstone, or followed by a committed one of its key.
func (m *model) compact() {
	next := m.log.NextCompaction(m.now)
	done := m.log.Compact(m.now)
	want(m.t, "compaction was foreseen", next <= m.now, done != nil)
	if done == nil {
		return
	}
	for _, e := range m.entries[m.log.LogStartOffset():done.FirstUncleanableOffset] {
		if e.control != record.Data || m.gone[e.offset] {
			continue
		}
		superseded := slices.ContainsFunc(m.entries[e.offset+1:done.FirstUncleanableOffset], func(later entry) bool {
			return later.control == record.Data && later.key == e.key && !m.aborted(later)
		})
		m.gone[e.offset] = done.Removed.Contains(e.offset)
		if must := superseded || m.aborted(e); must || !e.tombstone {
			want(m.t, fmt.Sprint("removal of offset ", e.offset), m.gone[e.offset], must)
		}
	}
}

func (m *model) step() {
	log := m.log
	m.now = m.now.Add(sim.Millis(m.random.Int64N(400)))
	switch choice := m.random.IntN(100); {
	case choice < 70:
		m.write()
	case choice < 85:
		log.SetHighWatermark(log.LogEndOffset())
	case choice < 88:
		log.TruncateTo(log.HighWatermark() + m.random.Int64N(log.LogEndOffset()-log.HighWatermark()+1))
		m.entries = m.entries[:log.LogEndOffset()]
		log.BeginEpoch(log.LatestEpoch() + 1)
	case choice < 89:
		log.AdvanceLogStart(log.LogStartOffset()+m.random.Int64N(5), DeleteRecords, m.now)
	case choice < 94:
		next := log.NextRetention()
		_, deleted := log.DeleteOldSegments(m.now)
		want(m.t, "retention was foreseen", next <= m.now, deleted)
	default:
		m.compact()
	}
}

func (m *model) check() {
	t, log := m.t, m.log
	low, high := m.random.Int64N(log.LogEndOffset()+1), m.random.Int64N(log.LogEndOffset()+1)
	timestamp := m.now.Millis() - m.random.Int64N(20_000)
	var offsets []int64
	between, byTime, lastStable := int64(0), int64(-1), log.HighWatermark()
	for _, e := range m.entries[log.LogStartOffset():] {
		if marker, found := m.outcome(e); e.producer != 0 && e.control == record.Data && (!found || marker.offset >= log.HighWatermark()) {
			lastStable = min(lastStable, e.offset)
		}
		if e.control != record.Data || m.gone[e.offset] {
			continue
		}
		offsets = append(offsets, e.offset)
		if low <= e.offset && e.offset < high {
			between++
		}
		if byTime < 0 && e.timestamp >= timestamp {
			byTime = e.offset
		}
	}
	want(t, "offsets", slices.Equal(offsetsOf(log), offsets), true)
	want(t, "records", log.Records(), int64(len(offsets)))
	want(t, "records between", log.RecordsBetween(low, high), between)
	if got := log.OffsetForTimestamp(timestamp); got < 0 || m.entries[got].control == record.Data {
		want(t, "offset for timestamp", got, byTime)
	}
	// A transaction that began before the log start holds the last stable offset there.
	if got := log.LastStableOffset(); got != log.LogStartOffset() || got == 0 {
		want(t, "last stable offset", got, lastStable)
	}
	m.checkReading(offsets)
}

// checkReading fetches the whole log in small pieces, as a consumer would.
func (m *model) checkReading(offsets []int64) {
	log := m.log
	var read []int64
	for position := log.LogStartOffset(); position < log.LogEndOffset(); {
		batches, _ := log.Read(position, log.LogEndOffset(), m.random.IntN(1000), true)
		want(m.t, "a read below the log end is empty", len(batches) == 0, false)
		for _, batch := range batches {
			for cursor := batch.Cursor(); batch.Control == record.Data && cursor.Next(); {
				if cursor.Offset >= position {
					read = append(read, cursor.Offset)
					want(m.t, "aborted", log.IsAborted(batch), m.aborted(m.entries[cursor.Offset]))
				}
			}
			position = batch.NextOffset()
		}
	}
	want(m.t, "offsets read", slices.Equal(read, offsets), true)
}

func TestLogAgreesWithANaiveModel(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			m := &model{t: t, random: random, now: at(0), gone: map[int64]bool{}, log: newLog(t,
				"cleanup.policy="+[]string{"delete", "compact", "compact,delete"}[seed%3],
				fmt.Sprint("segment.ms=", 1000+random.IntN(20_000)), fmt.Sprint("retention.ms=", 5000+random.IntN(40_000)),
				fmt.Sprint("min.compaction.lag.ms=", random.IntN(2)*4000), "delete.retention.ms=3000", "min.cleanable.dirty.ratio=0.2",
			)}
			var checkpoint *Log
			var digest uint64
			for step := range 400 {
				if m.step(); step%10 != 0 {
					continue
				}
				m.check()
				if checkpoint != nil {
					want(t, "digest of an earlier copy", sim.Digest(checkpoint), digest)
				}
				checkpoint = sim.Clone(m.log)
				digest = sim.Digest(checkpoint)
			}
		})
	}
}
