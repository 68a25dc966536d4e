package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// plotSize is the width and the height of the drawing's own units.
const plotSize = 1000

// chartState is which chart the learner is looking at.
type chartState struct {
	kind, subject, span string
	asTable             bool
}

// Charts is the tab that draws figures over simulated time.
type Charts struct {
	*App
	selects []*Select
	chart   view.Chart
	// top is the value at the upper edge.
	top int64
}

func (c *Charts) kind() view.ChartKind { return view.ChartKind(c.dock.chart.kind) }

// Compute runs before each build.
func (c *Charts) Compute() {
	state, spans := &c.dock.chart, engine.ChartSpans()
	kinds := namesOf(view.ChartKinds, func(kind view.ChartKind) string { return string(kind) })
	c.selects = []*Select{c.selectBox("chart.kind", &state.kind, c.wordedChoices("chart.kind", kinds...))}
	if subjects := c.subjects(); len(subjects) > 0 {
		c.selects = append(c.selects, c.selectBox("chart.of", &state.subject, subjects))
	}
	var lengths []Choice
	for _, span := range spans {
		lengths = append(lengths, Choice{engine.FormatDuration(span), c.t("chart.last", text.D("length", span.Microseconds()))})
	}
	c.selects = append(c.selects, c.selectBox("chart.span", &state.span, lengths))
	span := spans[slices.IndexFunc(lengths, func(length Choice) bool { return length.Value == state.span })]
	c.chart = c.sandbox.Chart(c.kind(), state.subject, span)
	c.dropUnfinishedSecond()
	var highest int64
	for _, line := range c.chart.Lines {
		highest = max(highest, slices.Max(line.Values))
	}
	c.top = roundUp(highest, c.kind() == view.AgeChart)
}

func (c *Charts) subjects() []Choice {
	switch c.kind() {
	case view.KeysChart:
		return plainChoices(c.topicNames()...)
	case view.LagChart:
		choices := []Choice{{"", c.t("chart.all-groups")}}
		for _, group := range c.groupNames() {
			choices = append(choices, when(group != "", []Choice{{group, c.named("chart.partitions-of", group)}})...)
		}
		return choices
	default:
		return nil
	}
}

// dropUnfinishedSecond keeps a steady stream from dipping at the right edge, once a second.
func (c *Charts) dropUnfinishedSecond() {
	last := len(c.chart.Times) - 1
	if c.kind() != view.FlowChart || c.chart.Step > time.Second.Microseconds() || c.clock.paused || last == 0 {
		return
	}
	c.chart.Times = c.chart.Times[:last]
	for i := range c.chart.Lines {
		c.chart.Lines[i].Values = c.chart.Lines[i].Values[:last]
	}
}

// roundUp gives 1, 2 or 5 times a power of ten: of the value itself or, for a duration, of its largest unit.
func roundUp(value int64, isDuration bool) int64 {
	scale := int64(1)
	for _, unit := range []time.Duration{time.Millisecond, time.Second, time.Minute, time.Hour, 24 * time.Hour} {
		if isDuration && (value > unit.Microseconds() || scale == 1) {
			scale = unit.Microseconds()
		}
	}
	for ; ; scale *= 10 {
		for _, factor := range []int64{1, 2, 5} {
			if factor*scale >= value {
				return factor * scale
			}
		}
	}
}

func (c *Charts) tableButton() vugu.Builder {
	state := &c.dock.chart
	return c.button(c.action("chart.table", "", "", func() { state.asTable = !state.asTable }).toggled(state.asTable))
}

func (c *Charts) caption() string {
	return c.t("chart.about."+string(c.kind()), text.D("step", c.chart.Step)) +
		when(c.chart.Omitted > 0, " "+c.count("chart.omitted", int64(c.chart.Omitted)))
}

func (c *Charts) figure(value int64) string {
	switch {
	case value == view.None:
		return "–"
	case c.kind() == view.AgeChart:
		return c.duration(value)
	}
	return decimal(value)
}

func (c *Charts) lineName(line view.Line) string {
	if line.Role == "" {
		return line.Name
	}
	return c.named("chart."+line.Role, line.Name)
}

func (c *Charts) latest(line view.Line) string {
	for _, value := range slices.Backward(line.Values) {
		if value != view.None || c.kind() != view.AgeChart {
			return c.figure(value)
		}
	}
	return ""
}

// lineClass gives each line its own dashes, and a group its own colour.
func (c *Charts) lineClass(index int) string {
	line, tone := c.chart.Lines[index], "tone-"+decimal(index)
	if line.Role == "in" {
		tone = ""
	} else if own := c.toneOf(line.Name); own != "" {
		tone = own
	}
	return classes("trace dash-"+decimal(index), tone)
}

// path joins answers, which come only now and then, across the steps that had none. With dots it marks them instead.
func (c *Charts) path(line view.Line, dots bool) string {
	var path strings.Builder
	times, move := c.chart.Times, "M"
	for i, value := range line.Values {
		if value == view.None {
			if c.kind() != view.AgeChart {
				move = "M"
			}
			continue
		}
		x := float64(times[i]-times[0]) / float64(max(times[len(times)-1]-times[0], 1))
		fmt.Fprintf(&path, "%s%.0f %.0fh0", move, x*plotSize, (1-float64(value)/float64(c.top))*plotSize)
		if !dots {
			move = "L"
		}
	}
	return path.String()
}

// table has the newest row first, and leaves out rows that repeat the one before.
func (c *Charts) table() vugu.Builder {
	table := &Table{ID: "chart.rows", Caption: c.caption(), Head: c.headings("chart", "time")}
	for _, line := range c.chart.Lines {
		table.Head = append(table.Head, Cell{Text: c.lineName(line)})
	}
	for i, at := range slices.Backward(c.chart.Times) {
		row, tells := []Cell{{Text: c.clockReading(at)}}, false
		for _, line := range c.chart.Lines {
			value := line.Values[i]
			row = append(row, Cell{Text: c.figure(value)})
			tells = tells || value != view.None && (i == 0 || value != line.Values[i-1] || c.kind() == view.FlowChart && value > 0)
		}
		if tells {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// duration words a length of time in microseconds.
func (a *App) duration(micros int64) string { return a.t("length-of-time", text.D("length", micros)) }
