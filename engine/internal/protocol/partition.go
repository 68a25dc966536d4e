// Package protocol declares what Kafka's processes say to each other: requests, responses, errors and cluster
// metadata. Messages are immutable and travel as pointers. Delivery is the node package's job.
package protocol

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Kafka's internal topics.
const (
	OffsetsTopic      = "__consumer_offsets"
	TransactionsTopic = "__transaction_state"
)

// IsInternal reports whether Kafka keeps the topic for itself.
func IsInternal(topic string) bool { return topic == OffsetsTopic || topic == TransactionsTopic }

// TopicPartition names one partition.
type TopicPartition struct {
	Topic     string
	Partition int32
}

func (tp TopicPartition) String() string { return tp.Topic + "-" + strconv.Itoa(int(tp.Partition)) }

// Compare orders by topic and then by number.
func (tp TopicPartition) Compare(other TopicPartition) int {
	return cmp.Or(strings.Compare(tp.Topic, other.Topic), cmp.Compare(tp.Partition, other.Partition))
}

// ParseTopicPartition reads the form orders-0.
func ParseTopicPartition(name string) (TopicPartition, bool) {
	hyphen := strings.LastIndexByte(name, '-')
	if hyphen <= 0 {
		return TopicPartition{}, false
	}
	number, err := strconv.ParseUint(name[hyphen+1:], 10, 31)
	return TopicPartition{Topic: name[:hyphen], Partition: int32(number)}, err == nil
}

// SortedPartitions lists a map's partitions in order.
func SortedPartitions[M ~map[TopicPartition]V, V any](m M) []TopicPartition {
	return slices.SortedFunc(maps.Keys(m), TopicPartition.Compare)
}
