package viewer

import (
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// shownLosses is how many runs of lost records a partition's figures carry.
const shownLosses = 4

func topics(w *world.World) (shown []view.Topic) {
	for _, topic := range w.Image().Topics {
		if !protocol.IsInternal(topic.Name) {
			shown = append(shown, summary(w, topic))
		}
	}
	return shown
}

func summary(w *world.World, topic *protocol.TopicImage) view.Topic {
	shown := view.Topic{
		Name: topic.Name, Partitions: len(topic.Partitions), Replicas: len(topic.Partitions[0].Replicas),
		Settings: overrides(settings.FromConfigs(topic.Configs)),
	}
	nextCheck := sim.Never
	for number, partition := range topic.Partitions {
		replica := w.Replica(protocol.TopicPartition{Topic: topic.Name, Partition: int32(number)})
		if replica == nil {
			continue
		}
		config := &replica.Log.Config
		shown.Delete, shown.Compact, shown.MinInsync = config.Delete, config.Compact, config.MinInsyncReplicas
		shown.Retention, shown.RetentionBytes = int64(config.Retention), config.RetentionBytes
		shown.Records += replica.Log.Records()
		if leader := w.Broker(partition.Leader); leader != nil {
			nextCheck = min(nextCheck, leader.NextRetentionCheck(w.Env))
		}
	}
	shown.NextCheck = moment(nextCheck)
	return shown
}

// Partitions gives the figures of up to count partitions of a topic.
func Partitions(w *world.World, name string, first, count int) (shown []view.Partition) {
	topic := w.Image().Topic(name)
	if topic == nil {
		return nil
	}
	marks := marksIn(w, name)
	for number := max(first, 0); number < min(first+count, len(topic.Partitions)); number++ {
		tp := protocol.TopicPartition{Topic: name, Partition: int32(number)}
		figures := partition(w, tp, &topic.Partitions[number])
		figures.Marks = marks[tp.Partition]
		shown = append(shown, figures)
	}
	return shown
}

func partition(w *world.World, tp protocol.TopicPartition, image *protocol.PartitionImage) view.Partition {
	shown := view.Partition{Number: tp.Partition, Leader: image.Leader, LeaderEpoch: image.LeaderEpoch}
	if replica := w.Replica(tp); replica != nil {
		log := &replica.Log
		shown.Start, shown.End, shown.Records = log.LogStartOffset(), log.LogEndOffset(), log.Records()
		shown.HighWatermark, shown.LastStable = log.HighWatermark(), log.LastStableOffset()
	}
	for _, id := range image.Replicas {
		held := view.Replica{Broker: id, InSync: slices.Contains(image.ISR, id), Eligible: slices.Contains(image.ELR, id)}
		if leader := w.Broker(image.Leader); leader != nil && leader.Replica(tp) != nil {
			held.DropsAt = moment(leader.DropsAt(w.Env, leader.Replica(tp), id))
		}
		if log := logAt(w, tp, id); log != nil {
			held.Start, held.End = log.LogStartOffset(), log.LogEndOffset()
		}
		shown.Replicas = append(shown.Replicas, held)
	}
	for _, loss := range w.Env.Observer.Losses {
		if loss.Partition == tp {
			shown.Lost = append(shown.Lost, view.Range(loss.Range))
		}
	}
	shown.Lost = shown.Lost[max(len(shown.Lost)-shownLosses, 0):]
	return shown
}
