package viewer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// Keys reads every record of a topic to say where its keys are.
func Keys(w *world.World, name string) (keys view.Keys) {
	topic := w.Image().Topic(name)
	if topic == nil {
		return keys
	}
	var counts []view.KeyCount
	indexOf := map[string]int{}
	for number := range int32(len(topic.Partitions)) {
		log := logAt(w, protocol.TopicPartition{Topic: name, Partition: number}, view.None)
		if log == nil {
			continue
		}
		for batch, cursor := range stored(log, 0, math.MaxInt64) {
			if batch.Control != record.Data {
				continue
			}
			if !cursor.Key.Present {
				keys.Keyless++
				continue
			}
			index, known := indexOf[cursor.Key.Text]
			if !known {
				index, indexOf[cursor.Key.Text] = len(counts), len(counts)
				counts = append(counts, view.KeyCount{Key: clip(cursor.Key.Text, view.MaxCellKey)})
			}
			tally(&counts[index], number, &keys)
		}
	}
	slices.SortFunc(counts, func(a, b view.KeyCount) int {
		return cmp.Or(len(b.Partitions)-len(a.Partitions), cmp.Compare(b.Records, a.Records), strings.Compare(a.Key, b.Key))
	})
	keys.Distinct, keys.Listed = int64(len(counts)), slices.Clone(counts[:min(len(counts), view.MaxKeys)])
	return keys
}

func tally(count *view.KeyCount, partition int32, keys *view.Keys) {
	count.Records++
	if homes := len(count.Partitions); homes == 0 || count.Partitions[homes-1] != partition {
		if count.Partitions = append(count.Partitions, partition); homes == 1 {
			keys.Split++
		}
	}
}
