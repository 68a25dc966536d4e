package ui

import (
	"fmt"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// Compare is the tab that shows the last comparison as a table and a chart.
type Compare struct {
	*App
	result view.Comparison
	figure *Select
}

// compareBar is one variant in the chart. Its style gives its length.
type compareBar struct{ name, value, style string }

// Compute runs before each build.
func (c *Compare) Compute() {
	c.result = c.sandbox.Comparison()
	c.figure = c.selectBox("compare.figure", &c.dock.figure, c.wordedChoices("figure", figureNames()...))
}

func figureNames() []string {
	return namesOf(view.Figures, func(figure view.Figure) string { return string(figure) })
}

func (c *Compare) newButton() vugu.Builder {
	return c.button(c.action("compare.new", "", "", c.openCompare).as("primary"))
}

// progress is for work that was typed, or whose form was closed. An open form shows its own.
func (c *Compare) progress() vugu.Builder {
	if c.overlay.open != nil {
		return nil
	}
	run, pressed := c.running(formPlace)
	return c.progressBar(c.sandbox.Progress(run), when(pressed, func() { c.cancel(run) }))
}

// about says what was compared, and that the figures are simulated.
func (c *Compare) about() vugu.Builder {
	if len(c.result.Variants) == 0 {
		return c.words("compare.none")
	}
	scenario := text.M("field.scenario." + c.result.Scenario + when(c.result.Scenario == "", "script"))
	return c.words("compare.about", text.S("setting", c.result.Setting), text.Sub("scenario", scenario))
}

// variantName leaves out the package of a Java class, which all the assignors share.
func variantName(variant view.Variant) string {
	return shortened(strings.TrimPrefix(variant.Value, assignorPackage), 32)
}

func (c *Compare) worded(variant view.Variant, figure view.Figure) string {
	value, known := variant.Figures[figure]
	switch {
	case !known:
		return "–"
	case !figure.IsDuration():
		return decimal(value)
	case figure == view.Latency && value < 100*time.Millisecond.Microseconds():
		return c.t("duration.milliseconds", text.S("n", fmt.Sprintf("%.2f", float64(value)/1000)))
	}
	return c.duration(value)
}

func (c *Compare) table() vugu.Builder {
	table := &Table{ID: "compare.rows", Caption: c.t("compare.title")}
	table.Head = append([]Cell{{Text: c.t("compare.value"), Hint: c.result.Setting}}, c.headings("figure", figureNames()...)...)
	for _, variant := range c.result.Variants {
		row := []Cell{{Text: variantName(variant), Class: "datum"}}
		for _, figure := range view.Figures {
			trouble := figure == view.LostRecords || figure == view.Duplicates || figure == view.MissedRecords
			row = append(row, Cell{Text: c.worded(variant, figure), Class: when(trouble && variant.Figures[figure] > 0, "bad")})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (c *Compare) bars() (bars []compareBar) {
	figure, longest := view.Figure(c.dock.figure), int64(1)
	for _, variant := range c.result.Variants {
		longest = max(longest, variant.Figures[figure])
	}
	for _, variant := range c.result.Variants {
		share := float64(variant.Figures[figure]) / float64(longest)
		bars = append(bars, compareBar{variantName(variant), c.worded(variant, figure), fmt.Sprintf("--share:%.1f%%", share*100)})
	}
	return bars
}

func (c *Compare) failures() (lines []string) {
	for _, variant := range c.result.Variants {
		if variant.Failed > 0 {
			lines = append(lines, c.t("compare.sends-failed", text.S("value", variant.Value), text.N("n", variant.Failed), text.S("error", variant.Error)))
		}
	}
	return lines
}
