package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// drawing is a way of showing a topic's partitions.
type drawing string

const (
	// fittingDrawing is lanes while they are few and short, and bars after that.
	fittingDrawing drawing = ""
	lanesDrawing   drawing = "lanes"
	barsDrawing    drawing = "bars"
	replicaDrawing drawing = "replicas"

	// manyRecords is how many records a partition holds on average before lanes turn into bars.
	manyRecords = 200
	// fewestColumns leaves room for a record between two stubs.
	fewestColumns = 4
)

// topicState is how the learner is looking at a topic.
type topicState struct {
	drawing drawing
	// pins holds the first offset in sight, for each lane that does not follow the end of its log.
	pins map[int32]int64
	// sought are the records that a counter led to.
	sought view.Stretch
}

func (a *App) topicState(name string) *topicState {
	return stateOf(a.topics, name, topicState{pins: map[int32]int64{}})
}

func (s *topicState) pin(partition int32) int64 {
	if offset, pinned := s.pins[partition]; pinned {
		return offset
	}
	return following
}

func (a *App) drawingOf(topic *view.Topic) drawing {
	switch chosen := a.topicState(topic.Name).drawing; {
	case chosen != fittingDrawing:
		return chosen
	case topic.Partitions > lanesPerPage || topic.Records > manyRecords*int64(topic.Partitions):
		return barsDrawing
	}
	return lanesDrawing
}

func (a *App) partitionPager(topic *view.Topic) *Pager {
	size := lanesPerPage
	switch a.drawingOf(topic) {
	case barsDrawing:
		size = barsPerPage
	case replicaDrawing:
		size = replicasPerPage
	}
	return a.pager(topicAnchor(topic.Name), size, topic.Partitions)
}

// showPartition draws a topic in another way, and brings one of its partitions into sight.
func (a *App) showPartition(tp view.TopicPartition, how drawing) {
	index := slices.Index(a.topicNames(), tp.Topic)
	if index < 0 {
		return
	}
	a.topicState(tp.Topic).drawing = how
	a.partitionPager(&a.stage.Topics[index]).turnTo(int(tp.Partition))
	a.reveal(a.topicPager(), a.topicNames(), tp.Topic, laneAnchor(tp))
}

// showRecords scrolls to some records and outlines them. Lost records are only drawn among the replicas.
func (a *App) showRecords(stretch view.Stretch, lost bool) {
	state := a.topicState(stretch.Topic)
	state.pins[stretch.Partition], state.sought = max(stretch.From-1, 0), stretch
	if lost {
		a.showPartition(stretch.TopicPartition, replicaDrawing)
	} else {
		a.showPartition(stretch.TopicPartition, lanesDrawing)
	}
}

// TopicCard shows a topic and its partitions.
type TopicCard struct {
	*App
	Topic *view.Topic

	// rows are its partitions on this page, and kinds the classes of tile that they draw.
	rows  []vugu.Builder
	kinds map[string]bool
}

// Compute runs before each build.
func (c *TopicCard) Compute() {
	pager := c.partitionPager(c.Topic)
	partitions := c.sandbox.Partitions(c.Topic.Name, pager.first(), pager.Size)
	longest := int64(1)
	for _, partition := range partitions {
		longest = max(longest, partition.End-partition.Start)
	}
	c.rows, c.kinds = nil, map[string]bool{}
	for i := range partitions {
		base := partitionView{App: c.App, Topic: c.Topic, Partition: &partitions[i], kinds: c.kinds}
		switch c.drawingOf(c.Topic) {
		case barsDrawing:
			c.rows = append(c.rows, newPartitionBar(base, longest))
		case replicaDrawing:
			c.rows = append(c.rows, newReplicaRows(base, c.columns()))
		default:
			c.rows = append(c.rows, newPartitionLane(base, c.columns()))
		}
	}
}

// columns is how many cells fit across a lane. Before the first measurement it is a laptop's.
func (c *TopicCard) columns() int64 {
	const onLaptop = 14
	ruler, cell := c.boxes["ruler"], c.boxes["pitch"]
	if cell.Width == 0 {
		return onLaptop
	}
	return max(int64(ruler.Width/cell.Width), fewestColumns)
}

func (c *TopicCard) summary() string {
	topic := c.Topic
	timed, sized := topic.Delete && topic.Retention >= 0, topic.Delete && topic.RetentionBytes >= 0
	return dotted(
		c.count("topic.partitions", int64(topic.Partitions)),
		c.count("topic.records", topic.Records),
		when(topic.Compact, c.t("topic.compacted")),
		when(timed, c.t("topic.kept-for", text.D("length", topic.Retention))),
		when(sized, c.count("topic.kept-bytes", topic.RetentionBytes)),
	)
}

// checkWords counts down to the moment at which retention acts.
func (c *TopicCard) checkWords() string {
	return when(c.Topic.Delete && c.Topic.NextCheck > 0, c.t("topic.next-check", c.left(c.Topic.NextCheck)))
}

func (c *TopicCard) headButtons() vugu.Builder {
	topic, state, current := c.Topic, c.topicState(c.Topic.Name), c.drawingOf(c.Topic)
	draw := func(how drawing) func() { return func() { state.drawing, c.pages[topicAnchor(topic.Name)] = how, 0 } }
	replicas := draw(replicaDrawing)
	if current == replicaDrawing {
		replicas = draw(fittingDrawing)
	}
	return c.buttons(
		c.action("topic.show-lanes", topic.Name, "", draw(lanesDrawing)).onlyIf(current == barsDrawing),
		c.action("topic.show-bars", topic.Name, "", draw(barsDrawing)).onlyIf(current == lanesDrawing && state.drawing == lanesDrawing),
		c.action("topic.show-replicas", topic.Name, replicasControl, replicas).toggled(current == replicaDrawing),
		c.action("topic.keys", topic.Name, keysControl, func() { c.openKeys(topic.Name) }),
		c.action("topic.settings", topic.Name, settingsControl, func() { c.openTopicSettings(topic) }),
		c.menu("topic.menu:"+topic.Name, topic.Name, func() []Action { return c.topicActions(topic) }),
	)
}

// legendKinds are the kinds of tile that need explaining, in the legend's order.
var legendKinds = []string{"unsafe", "diverged", "lost", "doubled", "repeated", "missed", "undecided", "aborted", "commit", "abort", "tombstone", "gap"}

// legend explains only what is drawn.
func (c *TopicCard) legend() []string {
	return slices.DeleteFunc(slices.Clone(legendKinds), func(kind string) bool { return !c.kinds[kind] })
}
