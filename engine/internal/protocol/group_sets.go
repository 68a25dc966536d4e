package protocol

import "slices"

// Among lists the partitions that are also in the sorted set.
func Among(partitions, set []TopicPartition) []TopicPartition { return filter(partitions, set, true) }

// Without lists the partitions that are not in the sorted set.
func Without(partitions, set []TopicPartition) []TopicPartition {
	return filter(partitions, set, false)
}

func filter(partitions, set []TopicPartition, inside bool) []TopicPartition {
	var kept []TopicPartition
	for _, tp := range partitions {
		if _, found := slices.BinarySearchFunc(set, tp, TopicPartition.Compare); found == inside {
			kept = append(kept, tp)
		}
	}
	return kept
}

// Sorted is a sorted copy.
func Sorted(partitions []TopicPartition) []TopicPartition {
	return slices.SortedFunc(slices.Values(partitions), TopicPartition.Compare)
}
