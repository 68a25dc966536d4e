package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	// buttonColumns is the room that a row's button takes, where there are at least roomForButtons columns.
	buttonColumns  = 2
	roomForButtons = 9
	// wordColumns is the room that the words beside the high watermark need.
	wordColumns = 5
)

// ReplicaRows draws every copy of a partition, aligned by offset, with the high watermark across them.
type ReplicaRows struct {
	partitionView
	in         window
	columns    int64
	hasButtons bool
	rows       []replicaRow
	marksBelow []*Marks
}

type replicaRow struct {
	name   string
	label  *LineLabel
	tiles  []tile
	note   string
	noteAt int64
	leads  bool
	button vugu.Builder
}

func newReplicaRows(base partitionView, columns int64) *ReplicaRows {
	c := &ReplicaRows{partitionView: base, hasButtons: columns >= roomForButtons && base.shows(lifeControl)}
	c.columns = columns - when[int64](c.hasButtons, buttonColumns)
	partition := c.Partition
	log := view.Range{From: partition.Start, To: partition.End}
	for _, replica := range partition.Replicas {
		log.To = max(log.To, replica.End)
	}
	for _, lost := range partition.Lost {
		log.To = max(log.To, lost.To)
	}
	c.in = c.window(log, c.columns)
	leaderCells := c.read(view.None, c.in).Cells
	for _, replica := range partition.Replicas {
		c.rows = append(c.rows, c.replicaRow(replica, log, leaderCells))
	}
	c.addLostRow()
	c.marksBelow = c.marks(c.in.centre, c.in.holds)
	return c
}

func (c *ReplicaRows) replicaRow(replica view.Replica, log view.Range, leaderCells []view.Cell) replicaRow {
	partition, broker := c.Partition, c.broker(replica.Broker)
	name, leads := c.count("broker.name", int64(broker.ID)), replica.Broker == partition.Leader
	// A follower's record is doomed if the leader has nothing, or something else, at its offset.
	diverged := func(cell *view.Cell) bool {
		other := func(its view.Cell) bool { return its.Offset == cell.Offset && its.Epoch != cell.Epoch }
		return partition.Leader != view.None && (cell.Offset >= partition.End || slices.ContainsFunc(leaderCells, other))
	}
	row := replicaRow{name: partitionName(c.tp()) + "@" + decimal(broker.ID), leads: leads, noteAt: c.in.column(replica.End)}
	role := c.role(replica, broker)
	menu := c.menu("replica.menu:"+row.name, name, func() []Action { return c.brokerActions(broker) })
	row.label = &LineLabel{c.App, name, role.words, role.class, menu}
	stored := view.Range{From: replica.Start, To: replica.End}
	row.tiles = append(c.stubs(c.in, log), c.recordTiles(broker.ID, c.read(broker.ID, c.in).Cells, c.in, stored, diverged)...)
	if behind := partition.End - replica.End; behind > 0 && c.in.trail == 0 {
		row.note = c.count("replica.behind", behind)
		if replica.DropsAt != 0 && c.columns-row.noteAt >= wordColumns {
			row.note = dotted(row.note, c.t("replica.drops", c.left(replica.DropsAt)))
		}
		if row.noteAt+1 == c.watermark() {
			row.noteAt++ // The line would cross the words.
		}
	}
	action := c.brokerAction("start", broker)
	if isUp(broker) {
		action = c.brokerAction("crash", broker)
	}
	action.ID = "replica.power:" + row.name
	row.button = c.button(action.onlyIf(c.hasButtons))
	return row
}

func (c *ReplicaRows) role(replica view.Replica, broker view.Broker) badge {
	switch {
	case !isUp(broker):
		return badge{"bad", c.t("life." + string(broker.Life))}
	case replica.Broker == c.Partition.Leader:
		return badge{"good", c.t("replica.leader")}
	case replica.InSync:
		return badge{"", c.t("replica.in-sync")}
	case replica.Eligible:
		return badge{"warn", c.t("replica.eligible")}
	}
	return badge{"warn", c.t("replica.out-of-sync")}
}

// addLostRow draws, below the replicas, the acknowledged records that none of them will keep.
func (c *ReplicaRows) addLostRow() {
	row := replicaRow{name: partitionName(c.tp()) + "@lost", label: &LineLabel{App: c.App, Top: c.t("replica.lost"), Bottom: c.t("replica.lost.why")}}
	drawn := map[int64]bool{}
	for _, lost := range c.Partition.Lost {
		for offset, end := c.in.clip(lost).From, c.in.clip(lost).To; offset < end; offset++ {
			if !drawn[offset] {
				drawn[offset] = true
				row.tiles = append(row.tiles, c.tile("lost", decimal(offset), c.in.column(offset), 1, decimal(offset), c.t("lane.lost")))
			}
		}
	}
	if len(row.tiles) > 0 {
		c.rows = append(c.rows, row)
	}
}

func (c *ReplicaRows) summary() string {
	inSync := 0
	for _, replica := range c.Partition.Replicas {
		inSync += when(replica.InSync, 1)
	}
	return dotted(
		when(c.Partition.Leader == view.None, c.t("partition.offline")),
		c.t("replica.summary", text.N("in-sync", inSync), text.N("all", len(c.Partition.Replicas))),
		"min.insync.replicas="+decimal(c.Topic.MinInsync),
		when(c.Partition.LeaderEpoch > 0, c.count("record.epoch", int64(c.Partition.LeaderEpoch))),
	)
}

func (c *ReplicaRows) watermarkInSight() bool {
	return c.in.From <= c.Partition.HighWatermark && c.Partition.HighWatermark <= c.in.To
}

func (c *ReplicaRows) watermark() int64 { return c.in.column(c.Partition.HighWatermark) }

// wordsBefore says whether the words stand to the left of the high watermark, which is the side with more room.
func (c *ReplicaRows) wordsBefore() bool {
	return c.watermark() >= wordColumns-1 || c.columns-c.watermark() < wordColumns-1
}
