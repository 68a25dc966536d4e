package viewer

import (
	"cmp"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// ChartSpans are how far back a chart can reach.
func ChartSpans() (spans []sim.Duration) {
	for _, step := range world.TrendSteps {
		spans = append(spans, step*world.TrendPoints)
	}
	return spans
}

// Chart reaches back over the shortest of ChartSpans that covers span. The subject is a group for lag by partition, a
// topic for the spread of keys, and otherwise empty.
func Chart(w *world.World, kind view.ChartKind, subject string, span sim.Duration) view.Chart {
	level, _ := slices.BinarySearch(ChartSpans(), span)
	level = min(level, len(world.TrendSteps)-1)
	step, samples := world.TrendSteps[level], w.Trends[level].Samples
	first := max(w.Start, w.Now().NextOnGrid(w.Start, step).Add(-step*world.TrendPoints))
	plot := plotter{kind: kind, subject: subject, before: &world.Sample{}}
	holding := func(at sim.Time) *world.Sample {
		sample := plot.before
		for ; len(samples) > 0 && samples[0].At <= at; samples = samples[1:] {
			sample = samples[0]
		}
		return sample
	}
	plot.before = holding(first.Add(-step))
	for at := first; at < w.Now(); at = at.Add(step) {
		plot.add(at, holding(at))
	}
	plot.add(w.Now(), w.Sample())
	plot.Step = int64(step)
	return plot.highest()
}

type plotter struct {
	view.Chart
	kind    view.ChartKind
	subject string
	before  *world.Sample
}

func (p *plotter) add(at sim.Time, sample *world.Sample) {
	p.Times = append(p.Times, int64(at))
	for i := range p.Lines {
		p.Lines[i].Values = append(p.Lines[i].Values, view.None)
	}
	for i := range sample.Topics {
		p.addTopic(&sample.Topics[i])
	}
	for i := range sample.Groups {
		p.addGroup(&sample.Groups[i])
	}
	p.before = sample
}

func (p *plotter) addTopic(topic *world.TopicSample) {
	switch {
	case p.kind == view.FlowChart:
		written := topic.Written
		if i := slices.IndexFunc(p.before.Topics, func(old world.TopicSample) bool { return old.Name == topic.Name }); i >= 0 {
			written -= p.before.Topics[i].Written
		}
		p.set(topic.Name, "in", max(written, 0)) // A topic that was made again counts from 0.
	case p.kind == view.KeysChart && topic.Name == p.subject:
		p.setEach(topic.Partitions)
	}
}

func (p *plotter) addGroup(group *world.GroupSample) {
	var old world.GroupSample
	if i := slices.IndexFunc(p.before.Groups, func(old world.GroupSample) bool { return old.Name == group.Name }); i >= 0 {
		old = p.before.Groups[i]
	}
	switch {
	case p.kind == view.FlowChart:
		p.set(group.Name, "out", group.Processed-old.Processed)
	case p.kind == view.AgeChart && group.Aged > old.Aged:
		p.set(group.Name, "", int64(sim.Millis(max(group.AgeSum-old.AgeSum, 0)/(group.Aged-old.Aged))))
	case p.kind == view.LagChart && p.subject == "" && len(group.Lags) > 0:
		p.set(group.Name, "", group.Lag)
	case p.kind == view.LagChart && p.subject == group.Name:
		p.setEach(group.Lags)
	}
}

func (p *plotter) setEach(counts []world.PartitionCount) {
	for _, each := range counts {
		p.set(each.String(), "", each.Count)
	}
}

func (p *plotter) set(name, role string, value int64) {
	index := slices.IndexFunc(p.Lines, func(line view.Line) bool { return line.Name == name && line.Role == role })
	if index < 0 {
		index, p.Lines = len(p.Lines), append(p.Lines, view.Line{Name: name, Role: role, Values: slices.Repeat([]int64{view.None}, len(p.Times))})
	}
	p.Lines[index].Values[len(p.Times)-1] = value
}

func (p *plotter) highest() view.Chart {
	slices.SortStableFunc(p.Lines, func(a, b view.Line) int { return cmp.Compare(slices.Max(b.Values), slices.Max(a.Values)) })
	p.Omitted = max(len(p.Lines)-view.MaxLines, 0)
	p.Lines = p.Lines[:len(p.Lines)-p.Omitted]
	slices.SortFunc(p.Lines, func(a, b view.Line) int {
		return cmp.Or(strings.Compare(a.Role, b.Role), len(a.Name)-len(b.Name), strings.Compare(a.Name, b.Name))
	})
	return p.Chart
}
