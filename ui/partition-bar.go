package ui

import (
	"fmt"

	"kafkasandbox/engine/view"
)

const (
	// A bar's track has barColumns columns, of which goneColumns stand for the deleted offsets.
	barColumns  = 1000
	goneColumns = 60
)

// PartitionBar draws a partition as a bar: as long as its offsets, and as full as they hold records.
type PartitionBar struct {
	partitionView
	// longest is the most offsets that a partition on the page spans.
	longest int64
	rows    []*Marks
}

func newPartitionBar(base partitionView, longest int64) *PartitionBar {
	c := &PartitionBar{partitionView: base, longest: longest}
	partition := c.Partition
	if partition.HighWatermark < partition.End {
		c.kinds["unsafe"] = true
	}
	c.rows = c.marks(
		func(offset int64) float64 { return float64(c.column(offset)) },
		func(offset int64) bool { return offset >= partition.Start },
	)
	return c
}

func (c *PartitionBar) column(offset int64) int64 {
	if offset < c.Partition.Start {
		return 0
	}
	return goneColumns + (min(offset, c.Partition.End)-c.Partition.Start)*(barColumns-goneColumns)/c.longest
}

func (c *PartitionBar) between(from, to int64) string {
	return placed(c.column(from), c.column(to)-c.column(from))
}

func (c *PartitionBar) storedStyle() string {
	partition := c.Partition
	fill := 100 * partition.Records / max(partition.End-partition.Start, 1)
	return fmt.Sprintf("%s;--fill:%d%%", c.between(partition.Start, partition.HighWatermark), fill)
}

func (c *PartitionBar) offsetWords() string {
	stored := view.Range{From: c.Partition.Start, To: c.Partition.End}
	if stored.From == stored.To {
		return c.count("partition.starts-at", stored.From)
	}
	return c.catalog.String(c.offsets(stored))
}
