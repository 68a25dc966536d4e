package ui

import (
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Inspector shows everything about one record.
type Inspector struct {
	*App
	At view.Place

	record view.Record
	stored bool
}

// detail is one line of the inspector. Data is the learner's own text, as opposed to words about it.
type detail struct {
	name, value string
	data        bool
}

func (a *App) openRecord(at view.Place) {
	title := text.M("record.title", text.S("topic", at.Topic), text.N("partition", at.Partition), text.N("offset", at.Offset))
	a.openSheet(title, &Inspector{App: a, At: at})
}

// Compute runs before each build.
func (c *Inspector) Compute() { c.record, c.stored = c.sandbox.Record(c.At) }

func (c *Inspector) isMarker() bool {
	return c.record.Kind == view.CommitMarker || c.record.Kind == view.AbortMarker
}

// remarks explain what is unusual about the record.
func (c *Inspector) remarks() string {
	record := &c.record
	return dotted(
		when(record.Kind != view.Data, c.t("legend."+string(record.Kind))),
		when(record.Aborted, c.t("legend.aborted")), when(record.Undecided, c.t("legend.undecided")),
	)
}

func (c *Inspector) details() (details []detail) {
	record := &c.record
	add := func(id, value string, data bool) { details = append(details, detail{c.t(id), value, data}) }
	if !c.isMarker() {
		tombstone := record.Kind == view.Tombstone
		add("record.key", record.Key+when(!record.HasKey, c.t("record.no-key")), record.HasKey)
		add("record.value", record.Value+when(tombstone, c.t("record.no-value"))+when(record.ValueBytes > len(record.Value), " …"), !tombstone)
		headers := namesOf(record.Headers, func(header view.Override) string { return header.Name + "=" + header.Value })
		add("record.headers", strings.Join(headers, "\n")+when(len(headers) == 0, c.t("record.no-headers")), len(headers) > 0)
	}
	source := "record.create-time"
	if record.LogAppendTime {
		source = "record.append-time"
	}
	add("record.timestamp", c.t(source, text.S("time", time.UnixMilli(record.Timestamp).UTC().Format("2006-01-02 15:04:05.000"))), false)
	add("record.size", c.count("record.bytes", int64(record.Bytes)), false)
	add("record.batch", dotted(
		c.catalog.String(c.offsets(record.Batch)), c.count("record.bytes", int64(record.BatchBytes)), c.count("record.epoch", int64(record.Epoch)),
		when(record.ProducerID != view.None, c.count("record.producer-id", record.ProducerID)),
		when(record.Sequence != view.None, c.count("record.sequence", record.Sequence)),
	), false)
	if !c.isMarker() {
		add("record.readings", strings.Join(namesOf(record.Readings, c.reading), "\n")+when(len(record.Readings) == 0, c.t("record.unread")), false)
	}
	return details
}

func (c *Inspector) reading(reading view.Reading) string {
	group := text.S("group", reading.Group)
	switch {
	case len(reading.Consumers) > 0:
		return c.t("record.read-by", group, text.N("n", len(reading.Consumers)), text.S("consumers", strings.Join(reading.Consumers, ", ")))
	case reading.Processed:
		return c.t("record.read", group)
	case reading.Missed:
		return c.t("record.missed", group)
	}
	return c.t("record.not-yet", group)
}

// stepButtons walk along the log, which is how a keyboard reaches every record.
func (c *Inspector) stepButtons() vugu.Builder {
	step := func(id string, by int64) Action {
		at := c.At
		at.Offset += by
		action := c.action(id, "", "", func() { c.openRecord(at) })
		action.Disabled = at.Offset < 0
		return action
	}
	return c.buttons(step("record.previous", -1).withIcon("left"), step("record.next", 1).withIcon("right"))
}

// KeyTable shows which partition each key of a topic is in.
type KeyTable struct {
	*App
	Keys view.Keys
}

func (a *App) openKeys(topic string) {
	a.openSheet(text.M("keys.title", text.S("name", topic)), &KeyTable{a, a.sandbox.Keys(topic)})
}

func (c *KeyTable) verdict() vugu.Builder {
	switch {
	case c.Keys.Distinct == 0:
		return c.words("keys.none")
	case c.Keys.Split == 0:
		return c.words("keys.together", text.N("n", c.Keys.Distinct))
	}
	return c.words("keys.split", text.N("n", c.Keys.Split), text.N("all", c.Keys.Distinct))
}

func (c *KeyTable) partitions(key view.KeyCount) string {
	return strings.Join(namesOf(key.Partitions, decimal[int32]), ", ")
}
