package engine

import (
	"time"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/report"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/viewer"
	"kafkasandbox/engine/view"
)

type (
	// Progress is how far long work has come.
	Progress = command.Progress
	// Scan is a search through records that its caller takes forward step by step.
	Scan = report.Scan
)

// Progress is that of a run's long work or, for the id 0, of any command's. It is zero if there is none.
func (s *Sandbox) Progress(id RunID) Progress { return s.shell.Progress(id) }

// Search begins to go through the records that a topic holds now.
func (s *Sandbox) Search(search view.Search) (*Scan, error) { return report.NewScan(s.world(), search) }

// Comparison is the result of the last `compare` on this cluster.
func (s *Sandbox) Comparison() view.Comparison { return *sim.Clone(&s.world().Comparison) }

// ChartSpans are how far back a chart can reach, shortest first.
func ChartSpans() (spans []time.Duration) {
	for _, span := range viewer.ChartSpans() {
		spans = append(spans, public(span))
	}
	return spans
}

// Chart is figures over one of ChartSpans. The subject is a group for lag by partition, or the topic of a KeysChart.
func (s *Sandbox) Chart(kind view.ChartKind, subject string, span time.Duration) view.Chart {
	return viewer.Chart(s.world(), kind, subject, internal(span))
}
