package view

// ChartKind says what a chart shows, as the chart command spells it.
type ChartKind string

// The charts.
const (
	// LagChart has a line for each group, or for each partition of one group.
	LagChart ChartKind = "lag"
	// FlowChart has the records written to each topic and processed by each group, in each step.
	FlowChart ChartKind = "flow"
	// AgeChart has the mean age of the answers that each group gave in each step, as a duration.
	AgeChart ChartKind = "age"
	// KeysChart has the records written so far to each partition of one topic.
	KeysChart ChartKind = "keys"
)

// ChartKinds lists them.
var ChartKinds = []ChartKind{LagChart, FlowChart, AgeChart, KeysChart}

// MaxLines is the most lines that a chart carries.
const MaxLines = 6

// Chart is figures over simulated time.
type Chart struct {
	// Times are Step apart, except that the last is now.
	Times []int64
	Step  int64
	// Lines are those that reach highest, and Omitted counts the others.
	Lines   []Line
	Omitted int
}

// Line is one figure over time.
type Line struct {
	// Name is that of a topic, a group or a partition, and Role is "in" or "out" in a FlowChart.
	Name, Role string
	// Values go with the chart's Times, and are None where nothing is known.
	Values []int64
}
