package viewer

import (
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// Troubles lists the offsets behind a producer's count of lost or doubled records, or a group's of duplicated or missed ones.
func Troubles(w *world.World, kind view.Trouble, owner string) (shown []view.Stretch) {
	add := func(tp protocol.TopicPartition, ranges ...observer.Range) {
		for _, offsets := range ranges[:min(len(ranges), view.MaxStretches-len(shown))] {
			shown = append(shown, view.Stretch{TopicPartition: view.TopicPartition(tp), Range: view.Range(offsets)})
		}
	}
	score := &w.Env.Observer
	if runs, ofProducer := map[view.Trouble][]observer.Written{view.Lost: score.Losses, view.Doubled: score.Doubles}[kind]; ofProducer {
		for _, run := range runs {
			if run.Producer == owner {
				add(run.Partition, run.Range)
			}
		}
		return shown
	}
	group := score.Groups[owner]
	if group == nil {
		return nil
	}
	for _, tp := range protocol.SortedPartitions(group.Partitions) {
		if kind == view.Missed {
			add(tp, score.MissedIn(group, tp)...)
		} else {
			add(tp, group.Partitions[tp].Repeated...)
		}
	}
	return shown
}
