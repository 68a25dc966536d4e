package ui

import (
	"strconv"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// scrubAfter is how many windows long a log is before it gets a slider.
const scrubAfter = 4

// PartitionLane draws a partition as its leader's records, with the segments above and the groups' marks below.
type PartitionLane struct {
	partitionView
	in       window
	tiles    []tile
	segments []tile
	rows     []*Marks
}

func newPartitionLane(base partitionView, columns int64) *PartitionLane {
	partition := base.Partition
	log := view.Range{From: partition.Start, To: partition.End}
	c := &PartitionLane{partitionView: base}
	c.in = c.window(log, columns)
	lane := c.read(view.None, c.in)
	c.tiles = append(c.stubs(c.in, log), c.recordTiles(view.None, lane.Cells, c.in, log, nil)...)
	if c.in.holds(log.To) {
		next := c.tile("next", "next", c.in.column(log.To), 1, decimal(log.To), c.t("lane.next"))
		next.title = c.t("lane.next.hint")
		c.tiles = append(c.tiles, next)
	}
	for _, segment := range lane.Segments {
		c.addSegment(segment)
	}
	c.rows = c.marks(c.in.centre, c.in.holds)
	return c
}

func (c *PartitionLane) addSegment(segment view.Segment) {
	// The active segment also takes the next record.
	shown := c.in.clip(view.Range{From: segment.From, To: segment.To + when[int64](segment.Active, 1)})
	if shown.From >= shown.To {
		return
	}
	span := shown.To - shown.From
	drawn := tile{key: decimal(segment.From), class: "segment placed", style: placed(c.in.column(shown.From), span)}
	switch {
	case segment.Expires != 0 && segment.Expires <= c.stage.Now && segment.From < segment.To:
		drawn.class, drawn.title, drawn.top = drawn.class+" due", c.t("segment.due"), c.t("segment.due.short")
	case segment.Active:
		drawn.class += when(c.in.trail == 0, " active")
		drawn.title, drawn.top = c.t("segment.active"), c.t("segment.active.short")
	case segment.Expires != 0:
		drawn.title, drawn.top = c.t("segment.expires", c.left(segment.Expires)), c.t("segment.expires.short", c.left(segment.Expires))
	default:
		drawn.title, drawn.top = c.t("segment.closed"), c.t("segment.closed.short")
	}
	const lettersPerColumn = 6
	if int64(len([]rune(drawn.title))) <= span*lettersPerColumn {
		drawn.top = drawn.title
	}
	c.segments = append(c.segments, drawn)
}

func (c *PartitionLane) scrubs() bool {
	return c.Partition.End-c.Partition.Start > scrubAfter*c.in.length()
}

func (c *PartitionLane) scrubLabel() string {
	return c.t("lane.scrub", text.N("n", c.Partition.Number))
}

// scrubValue is at the slider's end while the lane follows its log.
func (c *PartitionLane) scrubValue() int64 {
	if c.in.trail == 0 {
		return c.Partition.End
	}
	return c.in.From
}

func (c *PartitionLane) scrub(event Event) {
	if offset, err := strconv.ParseInt(event.Value(), 10, 64); err == nil {
		c.topicState(c.Topic.Name).pins[c.Partition.Number] = offset
	}
}

// LineLabel is the two lines at the left of a track. It opens a menu if there is one.
type LineLabel struct {
	*App
	Top, Bottom, Class string
	Menu               Action
}

func (v *partitionView) label() *LineLabel {
	return &LineLabel{v.App, v.name(), v.leader(), when(v.Partition.Leader == view.None, "bad"), v.menuAction()}
}
