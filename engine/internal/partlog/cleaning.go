package partlog

import (
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// cleaning is one pass of the cleaner. It decides, batch by batch and in order, what survives.
type cleaning struct {
	log    *Log
	now    sim.Time
	result Compaction
	// latest is each key's last offset in the dirty part.
	latest map[string]int64
	// inTransaction names the producers with a batch since their last marker.
	inTransaction map[int64]bool
}

func (c *cleaning) findLatestOffsets() {
	c.latest = map[string]int64{}
	for batch := range c.log.Batches(c.result.FirstDirtyOffset) {
		if batch.BaseOffset >= c.result.FirstUncleanableOffset {
			return
		}
		if batch.Control != record.Data || c.log.IsAborted(batch) {
			continue
		}
		for cursor := batch.Cursor(); cursor.Next(); {
			if cursor.Key.Present {
				c.latest[cursor.Key.Text] = cursor.Offset
			}
		}
	}
}

// clean returns what is left of a batch, or nil.
func (c *cleaning) clean(batch *record.Batch) *record.Batch {
	// Even emptied, a batch may be needed: for its producer's sequence, or to carry readers to the end of the gap.
	needed := c.log.producers.needs(batch) || batch.NextOffset() == c.result.FirstUncleanableOffset
	if batch.Control != record.Data {
		return c.cleanMarker(batch, needed)
	}
	if batch.Transactional {
		c.inTransaction[batch.ProducerID] = true
	}
	aborted, hasTombstone := c.log.IsAborted(batch), false
	kept := batch.Filter(func(r *record.Record) bool {
		switch {
		case aborted:
			c.result.Aborted++
		case !r.Key.Present || r.Offset < c.latest[r.Key.Text]:
			c.result.Superseded++
		case r.IsTombstone() && c.pastHorizon(batch):
			c.result.Tombstones++
		default:
			hasTombstone = hasTombstone || r.IsTombstone()
			return true
		}
		c.result.Removed.Add(observer.Range{From: r.Offset, To: r.Offset + 1})
		return false
	})
	switch {
	case kept.Count == 0 && !needed:
		return nil
	case hasTombstone:
		return c.withHorizon(kept)
	default:
		return kept
	}
}

// cleanMarker treats a marker like a tombstone, once no batch of its transaction is left.
func (c *cleaning) cleanMarker(marker *record.Batch, needed bool) *record.Batch {
	switch {
	case c.inTransaction[marker.ProducerID]:
		delete(c.inTransaction, marker.ProducerID)
		return marker
	case c.pastHorizon(marker) && !needed:
		return nil
	default:
		return c.withHorizon(marker)
	}
}

// withHorizon gives readers delete.retention.ms, from the first cleaning, to see a deletion.
func (c *cleaning) withHorizon(batch *record.Batch) *record.Batch {
	if batch.DeleteHorizon != 0 {
		return batch
	}
	stamped := *batch
	stamped.DeleteHorizon = c.now.Add(c.log.Config.DeleteRetention).Millis()
	return &stamped
}

func (c *cleaning) pastHorizon(batch *record.Batch) bool {
	return batch.DeleteHorizon != 0 && c.now.Millis() >= batch.DeleteHorizon
}
