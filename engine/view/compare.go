package view

// Figure names one thing that a comparison measures, as queries spell it.
type Figure string

// The figures. Latency, StoodStill and the ages are durations, Throughput is records a second, and the rest are counts.
const (
	Throughput    Figure = "throughput"
	Latency       Figure = "latency"
	Requests      Figure = "requests"
	LostRecords   Figure = "lost"
	Duplicates    Figure = "duplicates"
	MissedRecords Figure = "missed"
	StoodStill    Figure = "stood-still"
	AgeMean       Figure = "age-mean"
	AgeMax        Figure = "age-max"
)

// Figures lists them in the order of the table.
var Figures = []Figure{Throughput, Latency, Requests, LostRecords, Duplicates, MissedRecords, StoodStill, AgeMean, AgeMax}

// IsDuration reports whether the figure is a length of time.
func (f Figure) IsDuration() bool {
	return f == Latency || f == StoodStill || f == AgeMean || f == AgeMax
}

// Comparison is the result of `compare`. It has no variants until one has run.
type Comparison struct {
	// Scenario is empty for the learner's own script.
	Setting, Scenario string
	Variants          []Variant
}

// Variant is one run of a comparison.
type Variant struct {
	Value string
	// Figures leaves out those that the run gave nothing to measure by.
	Figures map[Figure]int64
	// Failed counts the sends that failed, and Error is Kafka's name for why.
	Failed int64
	Error  string
}
