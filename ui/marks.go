package ui

import (
	"cmp"
	"fmt"
	"slices"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Marks is one group's row under a partition: its committed offset and its position.
type Marks struct {
	Name, Tone, InWords string
	Mark                view.Mark
	// Committed and Position are columns, and First and Last the outer two of those that exist.
	Committed, Position, First, Last float64
	// Beyond gives the offsets of marks that are pinned at an edge of the window.
	Beyond string
}

// MarkShape is the square of a committed offset, or the triangle of a position.
type MarkShape struct {
	Committed bool
	Style     string
}

// marks draws the groups that are on the page. centre gives an offset's column, and inSight whether it is drawn.
func (v *partitionView) marks(centre func(int64) float64, inSight func(int64) bool) (rows []*Marks) {
	groups := onPage(v.groupPager(), v.stage.Groups)
	for _, mark := range v.Partition.Marks {
		offsets := slices.DeleteFunc([]int64{mark.Committed, mark.Position}, func(offset int64) bool { return offset == view.None })
		if len(offsets) == 0 || !slices.ContainsFunc(groups, func(group view.Group) bool { return group.Name == mark.Group }) {
			continue
		}
		v.kinds["marks"] = true
		row := &Marks{
			Name: cmp.Or(mark.Group, mark.Consumer), Tone: v.toneOf(mark.Group), Mark: mark,
			Committed: centre(mark.Committed), Position: centre(mark.Position),
			First: centre(slices.Min(offsets)), Last: centre(slices.Max(offsets)),
		}
		committed := when(mark.Committed != view.None, v.t("marks.committed", text.N("offset", mark.Committed)))
		position := when(mark.Position != view.None, v.t("marks.position", text.N("offset", mark.Position)))
		row.InWords = dotted(row.Name, committed, position)
		row.Beyond = dotted(when(!inSight(mark.Committed), committed), when(!inSight(mark.Position), position))
		rows = append(rows, row)
	}
	return rows
}

func (c *Marks) reach() string { return fmt.Sprintf("--at:%g;--span:%g", c.First, c.Last-c.First) }

// beyondStyle writes the pinned offsets on the side of the marks that has room.
func (c *Marks) beyondStyle() string {
	const roomToTheRight = 2
	if c.Last <= roomToTheRight {
		return placedAt(c.Last)
	}
	if c.First <= roomToTheRight {
		return placedAt(c.First)
	}
	return placedAt(0)
}
