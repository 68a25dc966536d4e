package journal

import (
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
)

// Unknown is a digest that was not recorded, and is not compared.
const Unknown = 0

// Seen digests the figures on the screen: the clock, each partition's leader and offsets, and each client's and
// group's counts. It leaves out wording and internal state, which may change without the story changing.
// Saves hold its values, so the way in which it sums must never change.
func Seen(session *shell.State) uint32 {
	w := session.World
	sum := sim.Draw(0, "clock", w.Now().Millis())
	for _, topic := range w.Image().Topics {
		for i := 0; i < len(topic.Partitions) && !protocol.IsInternal(topic.Name); i++ {
			sum = sim.Draw(sum, topic.Name, int64(topic.Partitions[i].Leader))
			if replica := w.Replica(protocol.TopicPartition{Topic: topic.Name, Partition: int32(i)}); replica != nil {
				sum = sim.Draw(sum, "", replica.Log.LogStartOffset(), replica.Log.LogEndOffset(), replica.Log.Records())
			}
		}
	}
	for i := range w.Clients {
		client := &w.Clients[i]
		if process := client.Producer(); process != nil {
			sum = sim.Draw(sum, client.Name, process.Stats.Acked, process.Stats.Failed)
		} else if process := client.Consumer(); process != nil {
			sum = sim.Draw(sum, client.Name, process.Processed, int64(len(process.Assigned())))
		}
	}
	for _, name := range sim.Keys(w.Env.Observer.Groups) {
		score := w.Env.Observer.Groups[name]
		sum = sim.Draw(sum, name, score.Processed, score.Distinct)
	}
	return uint32(sum)
}
