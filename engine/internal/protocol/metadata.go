package protocol

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/sim"
)

// NoBroker stands for a missing leader or coordinator.
const NoBroker int32 = -1

// Image is the cluster's metadata at one version. The controller publishes a new one for each change; brokers
// and clients each hold the last one that reached them.
type Image struct {
	sim.Frozen
	Version int64
	// Brokers are the registered brokers by id, fenced ones included.
	Brokers []BrokerImage
	// Topics are sorted by name.
	Topics []*TopicImage
	// BrokerConfigs are the settings changed while the cluster runs.
	BrokerConfigs []BrokerConfig
}

// BrokerConfig is a setting of one broker, or with NoBroker the default of all.
type BrokerConfig struct {
	Broker int32
	Config
}

// BrokerImage is one broker's registration.
type BrokerImage struct {
	ID    int32
	Epoch int64
	Host  string
	Port  int32
	// Unreachable is set when the advertised address leads nowhere from where the clients run.
	Unreachable bool
	// Fenced brokers are not named to clients.
	Fenced       bool
	ShuttingDown bool
}

// TopicImage is one topic's metadata.
type TopicImage struct {
	sim.Frozen
	Name string
	// ID differs between a deleted topic and a new one of the same name.
	ID string
	// Created is the version of the first image that had the topic.
	Created    int64
	Configs    []Config
	Partitions []PartitionImage
}

// TopicPartitions names each of the topic's partitions, in order.
func (t *TopicImage) TopicPartitions() []TopicPartition {
	partitions := make([]TopicPartition, len(t.Partitions))
	for i := range partitions {
		partitions[i] = TopicPartition{Topic: t.Name, Partition: int32(i)}
	}
	return partitions
}

// Config is one setting that overrides a default.
type Config struct{ Name, Value string }

// PartitionImage is one partition's replicas and leader.
type PartitionImage struct {
	Leader         int32
	LeaderEpoch    int32
	PartitionEpoch int32
	Replicas       []int32
	ISR            []int32
	// ELR are the eligible leader replicas: outside the ISR, yet known to hold everything below the high watermark.
	ELR          []int32
	LastKnownELR []int32
	// Adding and Removing describe a reassignment in progress.
	Adding   []int32
	Removing []int32
}

// Topic returns nil when the topic does not exist. A nil image knows no topics.
func (image *Image) Topic(name string) *TopicImage {
	if image == nil {
		return nil
	}
	index, found := slices.BinarySearchFunc(image.Topics, name, func(topic *TopicImage, name string) int {
		return strings.Compare(topic.Name, name)
	})
	if !found {
		return nil
	}
	return image.Topics[index]
}

// Partition returns nil when the partition does not exist.
func (image *Image) Partition(tp TopicPartition) *PartitionImage {
	topic := image.Topic(tp.Topic)
	if topic == nil || tp.Partition < 0 || int(tp.Partition) >= len(topic.Partitions) {
		return nil
	}
	return &topic.Partitions[tp.Partition]
}

// Leader is the partition's leader, or NoBroker.
func (image *Image) Leader(tp TopicPartition) int32 {
	if partition := image.Partition(tp); partition != nil {
		return partition.Leader
	}
	return NoBroker
}

// Broker returns nil when no such broker has registered.
func (image *Image) Broker(id int32) *BrokerImage {
	if image == nil {
		return nil
	}
	for i := range image.Brokers {
		if image.Brokers[i].ID == id {
			return &image.Brokers[i]
		}
	}
	return nil
}

// MetadataRequest asks any broker for its image.
type MetadataRequest struct {
	sim.Frozen
	Topics []string
	// AllowAutoCreate lets the broker create missing Topics, if its own setting agrees.
	AllowAutoCreate bool
}

// MetadataResponse answers at once: a topic that is being auto-created is still missing from it.
type MetadataResponse struct {
	sim.Frozen
	Image *Image
	// Missing explains each requested topic that the image lacks.
	Missing []TopicError
}

// TopicError says what is wrong with a topic.
type TopicError struct {
	Topic string
	Error Error
}

// CoordinatorKind says which internal topic decides who coordinates a key.
type CoordinatorKind uint8

// The kinds of coordinator.
const (
	GroupCoordinator CoordinatorKind = iota
	TransactionCoordinator
)

// FindCoordinatorRequest asks any broker who coordinates a group or a transactional id. The first one creates
// the internal topic.
type FindCoordinatorRequest struct {
	sim.Frozen
	Kind CoordinatorKind
	Key  string
}

// FindCoordinatorResponse names the coordinator and its address.
type FindCoordinatorResponse struct {
	sim.Frozen
	Error  Error
	Broker BrokerImage
}
