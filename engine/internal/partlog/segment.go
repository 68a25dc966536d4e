package partlog

import (
	"sort"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Totals sum up a run of batches.
type Totals struct {
	Bytes int64
	// Records leaves transaction markers out.
	Records int64
	Memory  int64
	// MaxTimestamp is the newest record's, or -1.
	MaxTimestamp int64
}

var noTotals = Totals{MaxTimestamp: -1}

func (t *Totals) add(batch *record.Batch) {
	t.Bytes += int64(batch.Size)
	t.Memory += int64(batch.MemoryBytes())
	t.MaxTimestamp = max(t.MaxTimestamp, batch.MaxTimestamp)
	if batch.Control == record.Data {
		t.Records += int64(batch.Count)
	}
}

func (t *Totals) merge(other Totals) {
	t.Bytes += other.Bytes
	t.Records += other.Records
	t.Memory += other.Memory
	t.MaxTimestamp = max(t.MaxTimestamp, other.MaxTimestamp)
}

// indexStride is how many batches share one index entry. Like Kafka's, the index is sparse.
const indexStride = 32

// Segment is what Kafka keeps in one file.
type Segment struct {
	BaseOffset int64
	Totals
	batches sim.AppendOnly[*record.Batch]
	// index[k] sums the first (k+1)×indexStride batches.
	index sim.AppendOnly[Totals]
}

func newSegment(baseOffset int64) Segment { return Segment{BaseOffset: baseOffset, Totals: noTotals} }

// Batches are the segment's batches in order, for reading only.
func (s *Segment) Batches() []*record.Batch { return s.batches.Truncate(len(s.batches)) }

func (s *Segment) append(batch *record.Batch) {
	s.batches = append(s.batches, batch)
	s.add(batch)
	if len(s.batches)%indexStride == 0 {
		s.index = append(s.index, s.Totals)
	}
}

// find is the position of the first batch that reaches the offset, or the number of batches.
func (s *Segment) find(offset int64) int {
	last := len(s.batches) - 1
	if last >= 0 && s.batches[last].BaseOffset <= offset && offset <= s.batches[last].LastOffset() {
		return last // Most readers are at the end.
	}
	return sort.Search(len(s.batches), func(i int) bool { return s.batches[i].LastOffset() >= offset })
}

// totalsOf sums the first n batches.
func (s *Segment) totalsOf(n int) Totals {
	totals, entries := noTotals, n/indexStride
	if entries > 0 {
		totals = s.index[entries-1]
	}
	for _, batch := range s.batches[entries*indexStride : n] {
		totals.add(batch)
	}
	return totals
}

// recordsBefore counts the segment's data records below an offset.
func (s *Segment) recordsBefore(offset int64) int64 {
	position := s.find(offset)
	if position == len(s.batches) {
		return s.Records
	}
	count, batch := s.totalsOf(position).Records, s.batches[position]
	switch {
	case batch.BaseOffset >= offset:
	case !batch.HasGaps():
		count += offset - batch.BaseOffset
	default:
		for cursor := batch.Cursor(); cursor.Next() && cursor.Offset < offset; {
			count++
		}
	}
	return count
}

// prefix is the segment with only its first n batches.
func (s *Segment) prefix(n int) Segment {
	return Segment{
		BaseOffset: s.BaseOffset, Totals: s.totalsOf(n),
		batches: s.batches.Truncate(n), index: s.index.Truncate(n / indexStride),
	}
}
