package controller

import (
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// The sandbox's own limits. Internal topics are not counted, but each has to fit them by itself.
const (
	MaxTopics     = 250
	MaxPartitions = 2500
	MaxReplicas   = 15000
)

// checkRoom refuses to add more partitions and replicas to a topic, new or not, than the sandbox holds.
func (d *draft) checkRoom(topic string, partitions, replicas int64) *refusal {
	topics := 1
	for _, other := range d.image.Topics {
		if other.Name != topic {
			if protocol.IsInternal(other.Name) || protocol.IsInternal(topic) {
				continue
			}
			topics++
		}
		partitions += int64(len(other.Partitions))
		for i := range other.Partitions {
			replicas += int64(len(other.Partitions[i].Replicas))
		}
	}
	var limit text.Message
	switch {
	case topics > MaxTopics:
		limit = text.M("limit.topics", text.N("limit", MaxTopics))
	case partitions > MaxPartitions:
		limit = text.M("limit.partitions", text.N("limit", MaxPartitions), text.N("count", partitions))
	case replicas > MaxReplicas:
		limit = text.M("limit.replicas", text.N("limit", MaxReplicas), text.N("count", replicas))
	default:
		return nil
	}
	return &refusal{code: protocol.PolicyViolation, message: limit.Error(), limit: limit}
}
