package protocol

import (
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Error codes of the admin requests.
const (
	ElectionNotNeeded           Error = "ELECTION_NOT_NEEDED"
	EligibleLeadersNotAvailable Error = "ELIGIBLE_LEADERS_NOT_AVAILABLE"
	InvalidReplicaAssignment    Error = "INVALID_REPLICA_ASSIGNMENT"
	InvalidRequest              Error = "INVALID_REQUEST"
	NoReassignmentInProgress    Error = "NO_REASSIGNMENT_IN_PROGRESS"
	PolicyViolation             Error = "POLICY_VIOLATION"
	PreferredLeaderNotAvailable Error = "PREFERRED_LEADER_NOT_AVAILABLE"
)

// ControllerRequest is a request that only the controller can decide. A client sends it to any broker, which
// forwards it and returns the AdminResponse once its own image shows the change.
type ControllerRequest interface {
	Message
	forController()
}

// AdminResponse answers a ControllerRequest or a DeleteRecordsRequest, with one result for each topic or
// partition, in the request's order.
type AdminResponse struct {
	sim.Frozen
	Results []AdminResult
	// Image is the controller's metadata after the change. It is nil for DeleteRecordsRequest.
	Image *Image
}

// AdminResult is the outcome for a topic, or for one partition of it.
type AdminResult struct {
	Topic     string
	Partition int32
	Error     Error
	// Message is Kafka's wording of the error.
	Message string
	// Limit is set when the refusal is the sandbox's and not Kafka's. Error is then PolicyViolation.
	Limit text.Message
	// Explained is Kafka's error with a hint of ours, such as the nearest spelling, when there is one.
	Explained text.Message
	// LowWatermark is the log start after a DeleteRecordsRequest.
	LowWatermark int64
}

// BrokerDefault asks for the broker's num.partitions or default.replication.factor.
const BrokerDefault = -1

// CreateTopicsRequest creates topics.
type CreateTopicsRequest struct {
	sim.Frozen
	Topics []NewTopic
}

// NewTopic has either an Assignment, which lists each partition's replicas, or the two counts.
type NewTopic struct {
	Name              string
	Partitions        int32
	ReplicationFactor int32
	Assignment        [][]int32
	Configs           []Config
}

// DeleteTopicsRequest deletes topics.
type DeleteTopicsRequest struct {
	sim.Frozen
	Topics []string
}

// CreatePartitionsRequest raises partition counts.
type CreatePartitionsRequest struct {
	sim.Frozen
	Topics []NewPartitions
}

// NewPartitions gives the new total and, optionally, the replicas of each added partition.
type NewPartitions struct {
	Topic      string
	Count      int32
	Assignment [][]int32
}

// IncrementalAlterConfigsRequest changes one topic's settings: all of them or none.
type IncrementalAlterConfigsRequest struct {
	sim.Frozen
	Topic  string
	Set    []Config
	Delete []string
}

// AlterBrokerConfigsRequest is the same for one broker, or with NoBroker for the defaults of all.
type AlterBrokerConfigsRequest struct {
	sim.Frozen
	Broker int32
	Set    []Config
	Delete []string
}

// ElectLeadersRequest holds a preferred or an unclean election. Nil Partitions means all, and then those that
// need no election are left out of the results.
type ElectLeadersRequest struct {
	sim.Frozen
	Unclean    bool
	Partitions []TopicPartition
}

// AlterPartitionReassignmentsRequest starts or cancels moves.
type AlterPartitionReassignmentsRequest struct {
	sim.Frozen
	Partitions []Reassignment
	// KeepReplicationFactor refuses a move that would change the number of replicas.
	KeepReplicationFactor bool
}

// Reassignment names a partition's new replicas. Nil Replicas cancels the move in progress.
type Reassignment struct {
	Partition TopicPartition
	Replicas  []int32
}

// ListPartitionReassignmentsRequest gets one result for each partition that is moving. Its replicas, with
// Adding and Removing, are in the response's Image.
type ListPartitionReassignmentsRequest struct{ sim.Frozen }

func (*CreateTopicsRequest) forController()                {}
func (*DeleteTopicsRequest) forController()                {}
func (*CreatePartitionsRequest) forController()            {}
func (*IncrementalAlterConfigsRequest) forController()     {}
func (*AlterBrokerConfigsRequest) forController()          {}
func (*ElectLeadersRequest) forController()                {}
func (*AlterPartitionReassignmentsRequest) forController() {}
func (*ListPartitionReassignmentsRequest) forController()  {}

// DescribeConfigsRequest asks a broker for its own settings, and for those of some topics.
type DescribeConfigsRequest struct {
	sim.Frozen
	// Broker is who must answer. With NoBroker any will do.
	Broker int32
	Topics []string
}

// DescribeConfigsResponse holds overrides only. The settings table supplies defaults, sources and synonyms:
// resolve the broker's, and describe each topic's Configs against it.
type DescribeConfigsResponse struct {
	sim.Frozen
	// Broker answered, and was started with Static.
	Broker  int32
	Static  []Config
	Dynamic []BrokerConfig
	Topics  []TopicConfigs
}

// TopicConfigs are one topic's overrides, sorted by name.
type TopicConfigs struct {
	Topic   string
	Error   Error
	Configs []Config
}

// HighWatermarkOffset in a DeleteRecordsRequest deletes all that consumers can read.
const HighWatermarkOffset = -1

// DeleteRecordsRequest goes to the partitions' leader, not to any broker. It is answered when every live replica
// has moved its log start, or after Timeout.
type DeleteRecordsRequest struct {
	sim.Frozen
	Timeout    sim.Duration
	Partitions []RecordsToDelete
}

// RecordsToDelete asks for the log to start at an offset.
type RecordsToDelete struct {
	Partition TopicPartition
	Before    int64
}
