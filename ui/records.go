package ui

import (
	"bytes"
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/spreadsheet"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const (
	recordsPlace  = "records"
	listedRecords = 50
	// liveRecords is how many records a topic may hold for its search to follow it.
	liveRecords = 5000
)

var exportMediaTypes = map[string]string{"csv": spreadsheet.MediaType, "jsonl": "application/jsonl"}

// recordsState is what the learner is looking for.
type recordsState struct {
	topic, by, sought string
	summary           bool
}

// recordScan is a search that is under way, or has ended.
type recordScan struct {
	*engine.Scan
	search   view.Search
	began    int64
	revision uint64
	running  bool
	// parts are the export so far.
	parts [][]byte
}

// Records is the tab that searches, summarises and exports what a topic stores.
type Records struct {
	*App
	selects []*Select
}

func (s *recordsState) search() view.Search {
	search := view.Search{Topic: s.topic, Limit: listedRecords}
	if s.by == "key" {
		search.Key, search.HasKey = s.sought, s.sought != ""
	} else {
		search.Text = s.sought
	}
	return search
}

// Compute runs before each build.
func (c *Records) Compute() {
	state := &c.dock.records
	c.selects = []*Select{
		c.selectBox("records.topic", &state.topic, plainChoices(c.topicNames()...)),
		c.selectBox("records.by", &state.by, c.wordedChoices("records.by", "text", "key")),
	}
	searched := c.scan.search
	outdated := c.isLive() && !c.scan.running && c.scan.revision != c.sandbox.Revision()
	if searched.Format = ""; (outdated || searched != state.search()) && len(c.stage.Topics) > 0 {
		c.startScan("")
	}
}

func (c *Records) isLive() bool { return c.scan.Scan == nil || c.scan.Total <= liveRecords }

func (a *App) startScan(format string) {
	search := a.dock.records.search()
	search.Format = format
	scan, err := a.sandbox.Search(search)
	a.scan = recordScan{Scan: scan, search: search, began: a.stage.Now, revision: a.sandbox.Revision(), running: err == nil}
	if delete(a.problems, recordsPlace); err != nil {
		a.problems[recordsPlace] = &Problem{Message: text.Of(err)}
	}
	a.spend(longSlice, a.continueScan)
}

// continueScan works for a budget of events, and offers an export once it is whole.
func (a *App) continueScan(budget int) (done bool) {
	scan := &a.scan
	if !scan.running {
		return true
	}
	part, done, err := scan.Step(budget)
	scan.parts = append(scan.parts, slices.Clone(part))
	if a.animateFor(2 * redrawEvery); !done {
		return false
	}
	if format := scan.search.Format; err != nil {
		a.problems[recordsPlace] = &Problem{Message: text.Of(err)}
	} else if format != "" {
		a.download(scan.search.Topic+"."+format, exportMediaTypes[format], bytes.Join(scan.parts, nil))
	}
	scan.stop()
	return true
}

func (s *recordScan) stop() { s.running, s.parts = false, nil }

func (c *Records) controls() vugu.Builder {
	state := &c.dock.records
	exports := func() (actions []Action) {
		for _, format := range view.ExportFormats {
			actions = append(actions, c.action("records.export."+format, "", "", func() { c.startScan(format) }))
		}
		return actions
	}
	return c.buttons(
		c.action("records.summary", "", "", func() { state.summary = !state.summary }).toggled(state.summary),
		c.menu("records.export", "", exports).labelled(c.t("records.export")).as("").withIcon(""),
	)
}

func (c *Records) status() vugu.Builder {
	scan := &c.scan
	if scan.running {
		return c.progressBar(scan.Progress, scan.stop)
	}
	id := "records.count"
	if scan.Done < scan.Total {
		id = "records.count.partial"
	} else if scan.Count > listedRecords && !c.dock.records.summary {
		id = "records.count.capped"
	}
	return &Figures{ID: "records.status", Items: []vugu.Builder{
		c.words(id, text.N("n", scan.Count), text.N("listed", listedRecords), text.S("time", c.clockReading(scan.began))),
		c.button(c.action("records.refresh", "", "", func() { c.startScan("") }).as("link").onlyIf(!c.isLive() || scan.Done < scan.Total)),
	}}
}

func (c *Records) table() vugu.Builder {
	if c.dock.records.summary {
		return c.summary()
	}
	table := &Table{ID: "records.rows", Caption: c.t("records.title"), Head: c.headings("records.column", "place", "key", "value")}
	for _, found := range c.scan.Records {
		place := c.t("records.place", text.N("partition", found.Partition), text.N("offset", found.Offset))
		table.Rows = append(table.Rows, []Cell{
			{Text: place, Do: func() { c.openRecord(found.Place) }},
			{Text: found.Key + when(!found.HasKey, c.t("record.no-key")), Class: "swatch " + keyClass(found.Key, found.HasKey)},
			{Text: found.Value + when(!found.HasValue, c.t("record.no-value")), Class: when(found.HasValue, "datum")},
		})
	}
	return when[vugu.Builder](len(table.Rows) > 0, table)
}

func (c *Records) summary() vugu.Builder {
	const listedPartitions = 100
	table := &Table{ID: "records.partitions", Caption: c.t("records.summary")}
	table.Head = c.headings("records.column", "partition", "records", "first", "last", "keys")
	for _, each := range c.scan.Partitions[:min(len(c.scan.Partitions), listedPartitions)] {
		var row []Cell
		for _, figure := range []int64{int64(each.Partition), each.Records, each.First, each.Last, each.Keys} {
			row = append(row, Cell{Text: when(figure == view.None, "–") + when(figure != view.None, decimal(figure))})
		}
		table.Rows = append(table.Rows, row)
	}
	if more := len(c.scan.Partitions) - listedPartitions; more > 0 {
		table.Rows = append(table.Rows, []Cell{{Text: c.count("records.more-partitions", int64(more)), Class: "muted"}})
	}
	return table
}
