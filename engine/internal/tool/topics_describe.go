package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

var partitionFilters = []string{
	"under-replicated-partitions", "under-min-isr-partitions", "at-min-isr-partitions", "unavailable-partitions",
}

func topicsToDescribe(s *session) (*protocol.Image, []string, error) {
	id, byID := s.Lookup("topic-id")
	if !byID {
		return matchingTopics(s)
	}
	image, err := s.metadata("listTopics")
	if err != nil {
		return nil, nil, err
	}
	names := keep(topicNames(image, !s.Has("exclude-internal")), func(name string) bool { return image.Topic(name).ID == id })
	if len(names) == 0 && !s.Has("if-exists") {
		return nil, nil, illegalArgument("TopicId '%s' does not exist as expected", id)
	}
	return image, names, nil
}

func describeTopics(s *session) error {
	image, names, err := topicsToDescribe(s)
	if err != nil {
		return err
	}
	described, err := describeTopicSettings(s, names)
	if err != nil {
		return err
	}
	filters, live := s.among(partitionFilters...), admin.LiveBrokers(image)
	var out strings.Builder
	for _, name := range hashOrder(names, len(names), partitioner.JavaHashCode) {
		topic, overrides := image.Topic(name), overrideWords(described[name])
		if len(filters) == 0 && (overrides != "" || !s.Has("topics-with-overrides")) {
			fmt.Fprintf(&out, "Topic: %s\tTopicId: %s\tPartitionCount: %d\tReplicationFactor: %d\tConfigs: %s\n",
				name, topic.ID, len(topic.Partitions), replicationFactor(&topic.Partitions[0]), overrides)
		}
		if s.Has("topics-with-overrides") {
			continue
		}
		minISR := minInsyncReplicas(described[name])
		for number := range topic.Partitions {
			partition := &topic.Partitions[number]
			if len(filters) == 0 || slices.ContainsFunc(filters, func(filter string) bool { return passes(filter, partition, minISR, live) }) {
				writePartition(&out, name, number, partition)
			}
		}
	}
	s.printf("%s", out.String())
	return nil
}

// overrideWords lists the settings that are not Kafka's defaults, wherever they were set.
func overrideWords(described []settings.Described) string {
	hashCode := func(d settings.Described) int32 { return partitioner.JavaHashCode(d.Name) }
	// Settings that share a bucket stay as the broker sent them, and its map orders them by hash.
	sent := slices.SortedFunc(slices.Values(described), func(a, b settings.Described) int {
		return cmp.Compare(spread(hashCode(a)), spread(hashCode(b)))
	})
	var pairs []string
	for _, setting := range hashOrder(sent, defaultBuckets, hashCode) {
		if setting.Source != settings.DefaultConfig {
			pairs = append(pairs, setting.Name+"="+setting.Value)
		}
	}
	return strings.Join(pairs, ",")
}

func minInsyncReplicas(described []settings.Described) (count int) {
	for _, setting := range described {
		if setting.Name == "min.insync.replicas" {
			count, _ = strconv.Atoi(setting.Value) // The broker has checked it.
		}
	}
	return count
}

// replicationFactor leaves out the replicas that a reassignment is still adding.
func replicationFactor(partition *protocol.PartitionImage) int {
	return len(partition.Replicas) - len(partition.Adding)
}

func passes(filter string, partition *protocol.PartitionImage, minISR int, live []int32) bool {
	switch filter {
	case "under-replicated-partitions":
		return len(partition.ISR) < replicationFactor(partition)
	case "under-min-isr-partitions":
		return partition.Leader == protocol.NoBroker || len(partition.ISR) < minISR
	case "at-min-isr-partitions":
		return len(partition.ISR) == minISR
	default:
		return !slices.Contains(live, partition.Leader)
	}
}

func isMoving(partition *protocol.PartitionImage) bool {
	return partition != nil && len(partition.Adding)+len(partition.Removing) > 0
}

func writePartition(out *strings.Builder, topic string, number int, partition *protocol.PartitionImage) {
	leader := "none"
	if partition.Leader != protocol.NoBroker {
		leader = decimal(partition.Leader)
	}
	fmt.Fprintf(out, "\tTopic: %s\tPartition: %d\tLeader: %s\tReplicas: %s\tIsr: %s",
		topic, number, leader, join(partition.Replicas, ","), join(partition.ISR, ","))
	if isMoving(partition) {
		fmt.Fprintf(out, "\tAdding Replicas: %s\tRemoving Replicas: %s", join(partition.Adding, ","), join(partition.Removing, ","))
	}
	fmt.Fprintf(out, "\tElr: %s\tLastKnownElr: %s\n", join(partition.ELR, ","), join(partition.LastKnownELR, ","))
}
