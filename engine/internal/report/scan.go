// Package report reads the world out for people: it searches, summarises and exports records, and prints charts. It
// reads the leaders' logs directly, as no client could, and changes nothing.
package report

import (
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// bytesPerEvent is how much of a record can be read in the time of one simulated event.
const bytesPerEvent = 64

// Scan goes through the records that a topic held when it began. Batches never change, so the world may run on.
type Scan struct {
	view.Found
	command.Progress
	search view.Search
	left   sim.AppendOnly[storedBatch]
	// cursor is inside the first of left, if open is set.
	cursor record.Cursor
	open   bool
	// keys are those of the partition that is being read.
	keys     map[string]bool
	out      []byte
	exported int
}

type storedBatch struct {
	*record.Batch
	partition int32
	// logStart may lie inside the batch.
	logStart    int64
	transaction string
}

// NewScan begins a search.
func NewScan(w *world.World, search view.Search) (*Scan, error) {
	if err := query.FindTopic(w, search.Topic); err != nil {
		return nil, err
	}
	search.Text = strings.ToLower(search.Text)
	s := &Scan{search: search, out: exportHeader(search.Format)}
	for number := range int32(len(w.Image().Topic(search.Topic).Partitions)) {
		s.Partitions = append(s.Partitions, view.PartitionSummary{Partition: number, First: view.None, Last: view.None})
		replica := w.Replica(protocol.TopicPartition{Topic: search.Topic, Partition: number})
		if replica == nil {
			continue
		}
		log := &replica.Log
		for batch := range log.Batches(log.LogStartOffset()) {
			stored := storedBatch{Batch: batch, partition: number, logStart: log.LogStartOffset()}
			switch {
			case batch.Control != record.Data:
				continue
			case !batch.Transactional:
			case log.IsAborted(batch):
				stored.transaction = "aborted"
			case log.IsOpen(batch):
				stored.transaction = "open"
			default:
				stored.transaction = "committed"
			}
			s.left, s.Total = append(s.left, stored), s.Total+int64(batch.Count)
		}
	}
	return s, nil
}

// Step reads for about as long as a budget of events takes, and gives the next part of the export. That is good until
// the next Step.
func (s *Scan) Step(budget int) (part []byte, done bool, err error) {
	for budget > 0 && len(s.left) > 0 {
		batch := &s.left[0]
		if !s.open {
			s.cursor = batch.Cursor()
		}
		if s.open = s.cursor.Next(); !s.open {
			s.left = s.left[1:]
			continue
		}
		r, written := &s.cursor.Record, len(s.out)
		if r.Offset >= batch.logStart && s.matches(r) {
			s.take(batch, r)
		}
		s.Done++
		budget -= 1 + (len(r.Key.Text)+len(r.Value.Text)+len(s.out)-written)/bytesPerEvent
	}
	part, s.out = s.out, s.out[:0]
	if s.exported += len(part); s.exported > shell.MaxOutputBytes {
		return nil, true, text.M("records.too-much", text.N("limit", shell.MaxOutputBytes>>20))
	}
	return part, len(s.left) == 0, nil
}

func (s *Scan) matches(r *record.Record) bool {
	if s.search.HasKey && r.Key != record.Of(s.search.Key) {
		return false
	}
	holds := func(words string) bool { return strings.Contains(strings.ToLower(words), s.search.Text) }
	if s.search.Text == "" || holds(r.Key.Text) || holds(r.Value.Text) {
		return true
	}
	for header := range r.Headers.All() {
		if holds(header.Key + "=" + header.Value.Text) {
			return true
		}
	}
	return false
}

func (s *Scan) take(batch *storedBatch, r *record.Record) {
	s.Count++
	summary := &s.Partitions[batch.partition]
	if summary.Records++; summary.Records == 1 {
		summary.First, s.keys = r.Offset, map[string]bool{}
	}
	if summary.Last = r.Offset; r.Key.Present && !s.keys[r.Key.Text] {
		s.keys[r.Key.Text] = true
		summary.Keys++
	}
	if len(s.Records) < s.search.Limit {
		tp := view.TopicPartition{Topic: s.search.Topic, Partition: batch.partition}
		s.Records = append(s.Records, view.FoundRecord{
			Place: view.Place{TopicPartition: tp, Broker: view.None, Offset: r.Offset},
			Key:   clip(r.Key.Text), Value: clip(r.Value.Text), HasKey: r.Key.Present, HasValue: r.Value.Present,
		})
	}
	s.out = appendExported(s.out, s.search.Format, batch, r)
}

func clip(words string) string { return text.Clipped(words, view.MaxFoundText) }
