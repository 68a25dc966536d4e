package world

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Trends keep the past for charts. A sample at a point of the grid is the world just before that instant. It is taken
// when the clock first reaches or passes the point, before any event, and only if something changed since the sample
// before. So samples need no timers, and are the same wherever the clock stops and whether or not it skips.

// TrendPoints is how many steps back each trend reaches.
const TrendPoints = 120

// TrendSteps are the grids, finest first. Each is a multiple of the first.
var TrendSteps = [...]sim.Duration{sim.Second, 30 * sim.Second, 12 * sim.Minute, 3 * sim.Hour}

// A sample keeps the first topics and groups by name, a topic's fullest partitions and a group's most lagging.
const (
	sampledNames      = 16
	sampledPartitions = 16
)

// Trend is the latest samples on one grid. Each holds until the next.
type Trend struct {
	Samples sim.AppendOnly[*Sample]
	// next is the first point of the grid after the clock, and sampled that of the last sample.
	next, sampled sim.Time
}

// Sample is the figures at one moment.
type Sample struct {
	sim.Frozen
	At     sim.Time
	Topics []TopicSample
	Groups []GroupSample
}

// TopicSample counts the records that have been written to a topic.
type TopicSample struct {
	Name       string
	Written    int64
	Partitions []PartitionCount
}

// GroupSample is a group's score, and its lag in the partitions that it has commits for.
type GroupSample struct {
	Name                         string
	Processed, AgeSum, Aged, Lag int64
	Lags                         []PartitionCount
}

// PartitionCount is one figure of one partition.
type PartitionCount struct {
	protocol.TopicPartition
	Count int64
}

// sampleUpTo is called before the events of an instant, and when the clock stops.
func (w *World) sampleUpTo(now sim.Time) {
	if now < w.Trends[0].next {
		return
	}
	var present *Sample
	for i, step := range TrendSteps {
		trend := &w.Trends[i]
		if now < trend.next {
			continue
		}
		if trend.next != 0 && w.Env.LastChange() >= trend.sampled {
			if present == nil {
				present = w.Sample()
			}
			sample := *present
			sample.At, trend.sampled = trend.next, trend.next
			trend.Samples = append(trend.Samples[max(len(trend.Samples)-TrendPoints-1, 0):], &sample)
		}
		trend.next = now.NextOnGrid(w.Start, step)
	}
}

// Sample takes the figures as they are now.
func (w *World) Sample() *Sample {
	sample := &Sample{At: w.Now()}
	for _, topic := range w.Image().Topics {
		if !protocol.IsInternal(topic.Name) && len(sample.Topics) < sampledNames {
			sample.Topics = append(sample.Topics, w.sampleTopic(topic))
		}
	}
	for _, name := range sim.Keys(w.Env.Observer.Groups) {
		if name != "" && len(sample.Groups) < sampledNames {
			sample.Groups = append(sample.Groups, w.sampleGroup(name))
		}
	}
	return sample
}

func (w *World) sampleTopic(topic *protocol.TopicImage) TopicSample {
	sample := TopicSample{Name: topic.Name, Partitions: make([]PartitionCount, len(topic.Partitions))}
	for i := range sample.Partitions {
		written := &sample.Partitions[i]
		written.TopicPartition = protocol.TopicPartition{Topic: topic.Name, Partition: int32(i)}
		if score := w.Env.Observer.Partitions[written.TopicPartition]; score != nil {
			written.Count = score.Written
		}
		sample.Written += written.Count
	}
	sample.Partitions = largest(sample.Partitions)
	return sample
}

func (w *World) sampleGroup(name string) GroupSample {
	score := w.Env.Observer.Groups[name]
	sample := GroupSample{Name: name, Processed: score.Processed, AgeSum: score.AgeSum, Aged: score.Aged}
	host := w.Coordinator(name)
	if host == nil || !host.Running() {
		return sample
	}
	sample.Lags = make([]PartitionCount, 0, len(score.Partitions))
	for tp := range score.Partitions { // largest puts them in order
		committed, found := host.Groups.Committed(name, tp)
		if replica := w.Replica(tp); found && replica != nil {
			lag := max(replica.Log.HighWatermark()-committed, 0)
			sample.Lag, sample.Lags = sample.Lag+lag, append(sample.Lags, PartitionCount{tp, lag})
		}
	}
	sample.Lags = largest(sample.Lags)
	return sample
}

func largest(counts []PartitionCount) []PartitionCount {
	slices.SortFunc(counts, func(a, b PartitionCount) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return a.Compare(b.TopicPartition)
	})
	if len(counts) > sampledPartitions {
		return slices.Clone(counts[:sampledPartitions])
	}
	return counts
}
