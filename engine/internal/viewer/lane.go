package viewer

import (
	"iter"
	"strings"

	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// widestLane bounds a window, whatever is asked for.
const widestLane = 1000

// logAt finds one broker's copy, or for view.None the one that speaks for the partition.
func logAt(w *world.World, tp protocol.TopicPartition, broker int32) *partlog.Log {
	replica := w.Replica(tp)
	if holder := w.Broker(broker); holder != nil {
		replica = holder.Replica(tp)
	}
	if replica == nil {
		return nil
	}
	return &replica.Log
}

// stored yields the records and markers that a log holds in a range of offsets.
func stored(log *partlog.Log, from, to int64) iter.Seq2[*record.Batch, *record.Cursor] {
	from = max(from, log.LogStartOffset())
	return func(yield func(*record.Batch, *record.Cursor) bool) {
		for batch := range log.Batches(from) {
			for cursor := batch.Cursor(); cursor.Next(); {
				if cursor.Offset >= to || cursor.Offset >= from && !yield(batch, &cursor) {
					return
				}
			}
		}
	}
}

// Lane is a window of count offsets on one copy of a partition.
func Lane(w *world.World, at view.Place, count int) (lane view.Lane) {
	tp := protocol.TopicPartition(at.TopicPartition)
	log := logAt(w, tp, at.Broker)
	if log == nil {
		return lane
	}
	end := at.Offset + int64(min(count, widestLane))
	for batch, cursor := range stored(log, at.Offset, end) {
		lane.Cells = append(lane.Cells, cell(w, log, batch, cursor, view.MaxCellKey))
	}
	for index := log.SegmentAt(at.Offset); index < log.SegmentCount(); index++ {
		span := view.Range{From: max(log.Segment(index).BaseOffset, log.LogStartOffset()), To: log.SegmentEnd(index)}
		active := index == log.SegmentCount()-1
		if span.From > end || span.From == end && !active {
			break
		}
		if active || span.To > max(span.From, at.Offset) {
			lane.Segments = append(lane.Segments, view.Segment{Range: span, Active: active, Expires: moment(log.OldEnoughAt(index))})
		}
	}
	return lane
}

func cell(w *world.World, log *partlog.Log, batch *record.Batch, cursor *record.Cursor, longestKey int) view.Cell {
	shown := view.Cell{Offset: cursor.Offset, Kind: view.Data, Epoch: batch.LeaderEpoch}
	switch {
	case batch.Control == record.CommitMarker:
		shown.Kind = view.CommitMarker
		return shown
	case batch.Control == record.AbortMarker:
		shown.Kind = view.AbortMarker
		return shown
	case cursor.IsTombstone():
		shown.Kind = view.Tombstone
	}
	shown.Key, shown.HasKey = clip(cursor.Key.Text, longestKey), cursor.Key.Present
	shown.Aborted, shown.Undecided = log.IsAborted(batch), log.IsOpen(batch)
	score := &w.Env.Observer
	shown.Doubled = batch.ProducerID == record.NoProducerID && score.IsDouble(log.Partition, batch.LeaderEpoch, cursor.Offset)
	for _, group := range score.Groups {
		if progress := group.Partitions[log.Partition]; progress != nil {
			shown.Repeated = shown.Repeated || progress.Repeated.Contains(cursor.Offset)
			shown.Missed = shown.Missed || score.IsMissed(progress, log.Partition, cursor.Offset)
		}
	}
	return shown
}

// Record is everything about the entry at one offset.
func Record(w *world.World, at view.Place) (view.Record, bool) {
	log := logAt(w, protocol.TopicPartition(at.TopicPartition), at.Broker)
	if log == nil {
		return view.Record{}, false
	}
	for batch, cursor := range stored(log, at.Offset, at.Offset+1) {
		shown := view.Record{
			Cell: cell(w, log, batch, cursor, view.MaxText), Timestamp: cursor.Timestamp, LogAppendTime: batch.LogAppendTime,
			Bytes: cursor.SizeInBatch(), Batch: view.Range{From: batch.BaseOffset, To: batch.NextOffset()},
			BatchBytes: int(batch.Size), ProducerID: batch.ProducerID, Sequence: view.None,
		}
		if batch.Control != record.Data {
			return shown, true
		}
		shown.Value, shown.ValueBytes = clip(cursor.Value.Text, view.MaxText), len(cursor.Value.Text)+int(cursor.Padding)
		if batch.ProducerID != record.NoProducerID {
			shown.Sequence = int64(batch.BaseSequence) + cursor.Offset - batch.BaseOffset
		}
		for header := range cursor.Headers.All() {
			shown.Headers = append(shown.Headers, view.Override{Name: clip(header.Key, view.MaxText), Value: clip(header.Value.Text, view.MaxText)})
		}
		shown.Readings = readings(&w.Env.Observer, log.Partition, cursor.Offset)
		return shown, true
	}
	return view.Record{}, false
}

func readings(score *observer.Observer, tp protocol.TopicPartition, offset int64) (shown []view.Reading) {
	for _, name := range sim.Keys(score.Groups) {
		progress := score.Groups[name].Partitions[tp]
		if progress == nil {
			continue
		}
		reading := view.Reading{Group: name, Processed: progress.Done.Contains(offset), Missed: score.IsMissed(progress, tp, offset)}
		for _, run := range progress.Runs {
			if run.From <= offset && offset < run.To {
				reading.Consumers = append(reading.Consumers, run.Consumer)
			}
		}
		shown = append(shown, reading)
	}
	return shown
}

// clip shortens text without leaving half a character.
func clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "")
}
