package ui

import (
	"fmt"
	"strconv"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// partitionView is what the three drawings of a partition share.
type partitionView struct {
	*App
	Topic     *view.Topic
	Partition *view.Partition
	// kinds collects the kinds of tile that were drawn, for the topic's legend.
	kinds map[string]bool
}

func (v *partitionView) tp() view.TopicPartition {
	return view.TopicPartition{Topic: v.Topic.Name, Partition: v.Partition.Number}
}

func (v *partitionView) name() string { return v.count("partition.name", int64(v.Partition.Number)) }

func (v *partitionView) leader() string {
	if v.Partition.Leader == view.None {
		return v.t("partition.offline")
	}
	return v.count("broker.name", int64(v.Partition.Leader))
}

func (v *partitionView) menuAction() Action {
	return v.menu("partition.menu:"+partitionName(v.tp()), v.name(), v.menuActions)
}

// inWords is the text equivalent of the drawing.
func (v *partitionView) inWords() string {
	partition := v.Partition
	return v.t("partition.in-words", text.N("records", partition.Records), text.N("start", partition.Start), text.N("end", partition.End))
}

// tile is a box on a track: a record, or something that stands in for records.
type tile struct {
	key, class, style  string
	top, bottom, title string
	// do is nil for a tile that is not a button. Only one with tabStop is reached by the Tab key.
	do      func()
	tabStop bool
}

// Tiles draws a row of tiles.
type Tiles struct {
	*App
	// Name starts the id of each tile.
	Name  string
	Tiles []tile
}

func (c *Tiles) id(tile tile) string { return "record:" + c.Name + ":" + tile.key }

func placed(at, span int64) string { return fmt.Sprintf("--at:%d;--span:%d", at, span) }

func placedAt(at float64) string { return "--at:" + strconv.FormatFloat(at, 'f', -1, 64) }

// longDigits is how many characters fit in a column at the usual size.
const longDigits = 5

func (v *partitionView) tile(kind, key string, at, span int64, top, bottom string) tile {
	v.kinds[kind] = true
	long := int64(len([]rune(top))) > longDigits*span
	return tile{key: key, class: classes("cell placed", kind, when(long, "long")), style: placed(at, span), top: top, bottom: bottom}
}

func rangeWords(offsets view.Range) string {
	return decimal(offsets.From) + when(offsets.To-offsets.From > 1, "–"+decimal(offsets.To-1))
}

// stubs stand for the offsets on either side of the window. A click scrolls to them.
func (v *partitionView) stubs(in window, log view.Range) (tiles []tile) {
	pins, number := v.topicState(v.Topic.Name).pins, v.Partition.Number
	earlier, later := in.From-log.From, log.To-in.To
	goneSpan := when(log.From > 0, in.lead-when[int64](earlier > 0, 1))
	if goneSpan > 0 {
		deleted := view.Range{To: log.From}
		gone := v.tile("gone", "gone", 0, goneSpan, rangeWords(deleted), when(goneSpan > 1, v.t("lane.gone")))
		gone.title = v.t("lane.gone.hint", text.Sub("offsets", v.offsets(deleted)))
		tiles = append(tiles, gone)
	}
	if earlier > 0 {
		back := v.tile("more", "earlier", goneSpan, in.lead-goneSpan, "‹", v.t("lane.earlier.short"))
		back.title, back.tabStop = v.count("lane.earlier", earlier), true
		back.do = func() { pins[number] = max(in.From-max(in.length()-in.lead-1, 1), log.From) }
		tiles = append(tiles, back)
	}
	if in.trail > 0 {
		on := v.tile("more", "later", in.column(in.To), in.trail, "›", v.t("lane.later.short"))
		on.title, on.tabStop = v.count("lane.later", later), true
		on.do = func() { pins[number] = in.To }
		tiles = append(tiles, on)
	}
	return tiles
}

// window fits a log into the columns. A lane that is scrolled to its end follows it again.
func (v *partitionView) window(log view.Range, columns int64) window {
	state := v.topicState(v.Topic.Name)
	in := fitWindow(log, columns, state.pin(v.Partition.Number))
	if in.trail == 0 {
		delete(state.pins, v.Partition.Number)
	}
	return in
}

// read copies what one broker has of a window.
func (v *partitionView) read(broker int32, in window) view.Lane {
	return v.sandbox.Lane(view.Place{TopicPartition: v.tp(), Broker: broker, Offset: in.From}, int(in.length()))
}

// recordTiles draws a lane's cells, and a gap for each run of stored offsets that has none.
func (v *partitionView) recordTiles(broker int32, cells []view.Cell, in window, stored view.Range, diverged func(*view.Cell) bool) (tiles []tile) {
	stored = in.clip(stored)
	next := stored.From
	gapUntil := func(offset int64) {
		if gap := (view.Range{From: next, To: offset}); gap.From < gap.To {
			empty := v.tile("gap", "gap"+decimal(next), in.column(next), gap.To-gap.From, rangeWords(gap), v.t("lane.gap"))
			empty.title = v.t("legend.gap")
			tiles = append(tiles, empty)
		}
	}
	for i := range cells {
		cell := &cells[i]
		gapUntil(cell.Offset)
		tiles = append(tiles, v.recordTile(broker, cell, in, diverged != nil && diverged(cell)))
		tiles[len(tiles)-1].tabStop = i == len(cells)-1
		next = cell.Offset + 1
	}
	gapUntil(stored.To)
	return tiles
}

func (v *partitionView) recordTile(broker int32, cell *view.Cell, in window, diverged bool) tile {
	label := cell.Key
	switch {
	case cell.Kind == view.CommitMarker || cell.Kind == view.AbortMarker:
		label = v.t("lane." + string(cell.Kind))
	case !cell.HasKey:
		label = "–"
	}
	drawn := v.tile(string(cell.Kind), decimal(cell.Offset), in.column(cell.Offset), 1, decimal(cell.Offset), label)
	if cell.HasKey && label == cell.Key {
		drawn.bottom = abbreviated(label)
	}
	drawn.class += " " + keyClass(cell.Key, cell.HasKey)
	drawn.title = v.t("lane.record", text.N("offset", cell.Offset), text.S("key", label))
	for _, kind := range []string{
		when(cell.Offset >= v.Partition.HighWatermark && !diverged, "unsafe"), when(diverged, "diverged"), when(cell.Doubled, "doubled"),
		when(cell.Undecided, "undecided"), when(cell.Aborted, "aborted"), when(cell.Repeated, "repeated"), when(cell.Missed, "missed"),
	} {
		if kind != "" {
			v.kinds[kind] = true
			drawn.class, drawn.title = drawn.class+" "+kind, dotted(drawn.title, v.t("legend."+kind))
		}
	}
	if sought := v.topicState(v.Topic.Name).sought; sought.TopicPartition == v.tp() && sought.From <= cell.Offset && cell.Offset < sought.To {
		drawn.class += " sought"
	}
	at := view.Place{TopicPartition: v.tp(), Broker: broker, Offset: cell.Offset}
	drawn.do = func() { v.openRecord(at) }
	return drawn
}

// abbreviated keeps both ends of a long key, because keys such as parcel-17 differ only in their last letters.
func abbreviated(key string) string {
	const fits, head, tail = 6, 1, 3
	runes := []rune(key)
	if len(runes) <= fits {
		return key
	}
	return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
}
