package ui

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	// newestListed is how many of a partition's records the table names.
	newestListed = 5
	// summariseEvery is the shortest time between two spoken summaries of the figures.
	summariseEvery = 20 * time.Second
)

// PictureText says in sentences and tables what the stage draws.
type PictureText struct{ *App }

// textTable has a heading in the first cell of each row.
type textTable struct {
	caption string
	head    []string
	rows    [][]string
	pager   vugu.Builder
}

func (a *App) pictureAction() Action {
	return a.action("picture.open", "", "", func() { a.openSheet(text.M("picture.open"), &PictureText{a}) })
}

// skipAction is the first stop of the Tab key, and is seen only then.
func (a *App) skipAction() Action {
	action := a.pictureAction().onlyIf(!a.stageCovered())
	action.ID = "picture.skip"
	return action
}

// figuresInWords sums up what has been written and read.
func (a *App) figuresInWords() string {
	var records, processed, lag int64
	for _, topic := range a.stage.Topics {
		records += topic.Records
	}
	for _, group := range a.stage.Groups {
		processed, lag = processed+group.Processed, lag+max(group.Lag, 0)
	}
	return a.t("picture.figures", text.N("records", records), text.N("processed", processed), text.N("lag", lag))
}

// summaryState is the live region's last summary of the figures.
type summaryState struct {
	words string
	next  time.Duration
}

// summarise speaks of records in sums, and only when those have changed.
func (a *App) summarise() {
	if a.uptime > a.summary.next {
		if words := a.figuresInWords(); words != a.summary.words {
			a.summary = summaryState{words, a.uptime + summariseEvery}
		}
	}
}

func (c *PictureText) overview() string {
	return c.t("picture.overview", text.N("brokers", len(c.stage.Brokers)), text.N("producers", len(c.stage.Producers)),
		text.N("topics", len(c.stage.Topics)), text.N("groups", len(c.stage.Groups))) + " " + c.figuresInWords()
}

func (c *PictureText) table(caption, columns string, pager *Pager) textTable {
	table := textTable{caption: caption}
	for column := range strings.FieldsSeq(columns) {
		table.head = append(table.head, c.t("picture."+column))
	}
	if pager != nil {
		table.pager = pager.control()
	}
	return table
}

// tables follow the stage from left to right, and turn their pages with it.
func (c *PictureText) tables() []textTable {
	producers := c.table(c.t("producers.title"), "name state topic acknowledged failed lost", c.producerPager())
	for _, p := range onPage(c.producerPager(), c.stage.Producers) {
		producers.rows = append(producers.rows, []string{p.Name, c.lifeOf(p.Life), p.Topic, decimal(p.Acked), decimal(p.Failed), decimal(p.Lost)})
	}
	brokers := c.table(c.t("brokers.title"), "name state", nil)
	for _, broker := range c.stage.Brokers {
		brokers.rows = append(brokers.rows, []string{c.brokerNamed(broker.ID), dotted(c.lifeOf(broker.Life), when(broker.Fenced, c.t("broker.fenced")))})
	}
	topics := c.table(c.t("topics.title"), "name partitions records", c.topicPager())
	groups := c.table(c.t("groups.title"), "name state processed lag duplicates missed", c.groupPager())
	var logs, members []textTable
	for _, topic := range onPage(c.topicPager(), c.stage.Topics) {
		topics.rows = append(topics.rows, []string{topic.Name, decimal(topic.Partitions), decimal(topic.Records)})
		logs = append(logs, c.partitionTable(topic))
	}
	for _, g := range onPage(c.groupPager(), c.stage.Groups) {
		groups.rows = append(groups.rows, []string{
			c.groupNamed(g.Name), g.State, decimal(g.Processed), c.offsetOrNone(g.Lag), decimal(g.Duplicates), decimal(g.Missed),
		})
		members = append(members, c.memberTable(g))
	}
	all := slices.Concat([]textTable{producers, brokers, topics}, logs, []textTable{groups}, members)
	return slices.DeleteFunc(all, func(table textTable) bool { return len(table.rows) == 0 })
}

func (c *PictureText) partitionTable(topic view.Topic) textTable {
	pager := c.pager("picture:"+topic.Name, barsPerPage, topic.Partitions)
	table := c.table(c.named("picture.partitions-of", topic.Name), "partition replicas start watermark end newest marks", pager)
	for _, p := range c.sandbox.Partitions(topic.Name, pager.first(), pager.Size) {
		replicas := namesOf(p.Replicas, func(replica view.Replica) string {
			role := cmp.Or(when(replica.Broker == p.Leader, "leader"), when(replica.InSync, "in-sync"), "out-of-sync")
			return c.t("picture.replica", text.S("broker", c.brokerNamed(replica.Broker)), text.S("role", c.t("replica."+role)), text.S("end", decimal(replica.End)))
		})
		from := view.Place{TopicPartition: view.TopicPartition{Topic: topic.Name, Partition: p.Number}, Broker: view.None, Offset: max(p.End-newestListed, p.Start)}
		newest := namesOf(c.sandbox.Lane(from, newestListed).Cells, c.cellInWords)
		marks := namesOf(p.Marks, func(mark view.Mark) string {
			return c.t("picture.mark", text.S("group", cmp.Or(mark.Group, mark.Consumer)),
				text.S("committed", c.offsetOrNone(mark.Committed)), text.S("position", c.offsetOrNone(mark.Position)))
		})
		table.rows = append(table.rows, []string{
			dotted(decimal(p.Number), when(p.Leader == view.None, c.t("partition.offline"))), strings.Join(replicas, "\n"),
			decimal(p.Start), decimal(p.HighWatermark), decimal(p.End), strings.Join(newest, "\n"), strings.Join(marks, "\n"),
		})
	}
	return table
}

func (c *PictureText) cellInWords(cell view.Cell) string {
	what := cmp.Or(when(cell.HasKey, cell.Key), c.t("record.no-key"))
	if cell.Kind == view.CommitMarker || cell.Kind == view.AbortMarker {
		what = c.t("legend." + string(cell.Kind))
	}
	return dotted(decimal(cell.Offset)+": "+what, when(cell.Kind == view.Tombstone, c.t("legend.tombstone")),
		when(cell.Aborted, c.t("legend.aborted")), when(cell.Undecided, c.t("legend.undecided")),
		when(cell.Repeated, c.t("legend.repeated")), when(cell.Missed, c.t("legend.missed")))
}

func (c *PictureText) memberTable(group view.Group) textTable {
	pager := c.pager("picture-members:"+group.Name, membersPerPage, len(group.Consumers))
	table := c.table(c.named("picture.consumers-of", c.groupNamed(group.Name)), "name state reads processed", pager)
	for _, consumer := range onPage(pager, group.Consumers) {
		reads := cmp.Or(strings.Join(namesOf(consumer.Assigned, partitionName), ", "), c.t("picture.none"))
		table.rows = append(table.rows, []string{consumer.Name, c.lifeOf(consumer.Life), shortened(reads, 300), decimal(consumer.Processed)})
	}
	return table
}

func (c *PictureText) lifeOf(life view.Life) string {
	return c.t(cmp.Or(when(life == view.Running, "picture.running"), "life."+string(life)))
}

func (c *PictureText) brokerNamed(id int32) string { return c.count("broker.name", int64(id)) }

func (c *PictureText) groupNamed(name string) string { return cmp.Or(name, c.t("picture.no-group")) }

func (c *PictureText) offsetOrNone(offset int64) string {
	return cmp.Or(when(offset != view.None, decimal(offset)), c.t("picture.none"))
}
