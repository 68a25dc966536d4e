package protocol

import (
	"strings"

	"kafkasandbox/engine/internal/sim"
)

// Message is a request or a response.
type Message = sim.Immutable

// Error is an error code under its name in the protocol. Any other of Kafka's names can be declared where it is used.
type Error string

// Error codes.
const (
	None                         Error = ""
	ConcurrentTransactions       Error = "CONCURRENT_TRANSACTIONS"
	CoordinatorLoadInProgress    Error = "COORDINATOR_LOAD_IN_PROGRESS"
	CoordinatorNotAvailable      Error = "COORDINATOR_NOT_AVAILABLE"
	FencedInstanceID             Error = "FENCED_INSTANCE_ID"
	FencedLeaderEpoch            Error = "FENCED_LEADER_EPOCH"
	GroupIDNotFound              Error = "GROUP_ID_NOT_FOUND"
	IllegalGeneration            Error = "ILLEGAL_GENERATION"
	InconsistentGroupProtocol    Error = "INCONSISTENT_GROUP_PROTOCOL"
	InvalidConfig                Error = "INVALID_CONFIG"
	InvalidPartitions            Error = "INVALID_PARTITIONS"
	InvalidProducerEpoch         Error = "INVALID_PRODUCER_EPOCH"
	InvalidRecord                Error = "INVALID_RECORD"
	InvalidReplicationFactor     Error = "INVALID_REPLICATION_FACTOR"
	InvalidTimestamp             Error = "INVALID_TIMESTAMP"
	InvalidTopic                 Error = "INVALID_TOPIC_EXCEPTION"
	InvalidTransactionTimeout    Error = "INVALID_TRANSACTION_TIMEOUT"
	InvalidTxnState              Error = "INVALID_TXN_STATE"
	LeaderNotAvailable           Error = "LEADER_NOT_AVAILABLE"
	MessageTooLarge              Error = "MESSAGE_TOO_LARGE"
	NetworkException             Error = "NETWORK_EXCEPTION"
	NonEmptyGroup                Error = "NON_EMPTY_GROUP"
	NotCoordinator               Error = "NOT_COORDINATOR"
	NotEnoughReplicas            Error = "NOT_ENOUGH_REPLICAS"
	NotEnoughReplicasAfterAppend Error = "NOT_ENOUGH_REPLICAS_AFTER_APPEND"
	NotLeaderOrFollower          Error = "NOT_LEADER_OR_FOLLOWER"
	OffsetNotAvailable           Error = "OFFSET_NOT_AVAILABLE"
	OffsetOutOfRange             Error = "OFFSET_OUT_OF_RANGE"
	OutOfOrderSequenceNumber     Error = "OUT_OF_ORDER_SEQUENCE_NUMBER"
	ProducerFenced               Error = "PRODUCER_FENCED"
	RebalanceInProgress          Error = "REBALANCE_IN_PROGRESS"
	RecordListTooLarge           Error = "RECORD_LIST_TOO_LARGE"
	RequestTimedOut              Error = "REQUEST_TIMED_OUT"
	TopicAlreadyExists           Error = "TOPIC_ALREADY_EXISTS"
	UnknownLeaderEpoch           Error = "UNKNOWN_LEADER_EPOCH"
	UnknownMemberID              Error = "UNKNOWN_MEMBER_ID"
	UnknownTopicOrPartition      Error = "UNKNOWN_TOPIC_OR_PARTITION"
	UnstableOffsetCommit         Error = "UNSTABLE_OFFSET_COMMIT"
)

// Retriable reports whether a client tries again by itself.
func (e Error) Retriable() bool {
	switch e {
	case ConcurrentTransactions, CoordinatorLoadInProgress, CoordinatorNotAvailable, NotCoordinator,
		NotEnoughReplicas, NotEnoughReplicasAfterAppend, OffsetNotAvailable, RequestTimedOut, UnknownLeaderEpoch,
		UnstableOffsetCommit:
		return true
	default:
		return e.StaleMetadata()
	}
}

// StaleMetadata reports whether the error makes a client ask again who leads what.
func (e Error) StaleMetadata() bool {
	switch e {
	case FencedLeaderEpoch, LeaderNotAvailable, NetworkException, NotLeaderOrFollower, UnknownTopicOrPartition:
		return true
	default:
		return false
	}
}

// irregularExceptions are the classes whose name is not the code's name in camel case.
var irregularExceptions = map[Error]string{
	InvalidConfig:             "InvalidConfiguration",
	InvalidTransactionTimeout: "InvalidTxnTimeout",
	MessageTooLarge:           "RecordTooLarge",
	NonEmptyGroup:             "GroupNotEmpty",
	OutOfOrderSequenceNumber:  "OutOfOrderSequence",
	RecordListTooLarge:        "RecordBatchTooLarge",
	RequestTimedOut:           "Timeout",
	TopicAlreadyExists:        "TopicExists",
}

// Exception is the error as the Java client throws it.
func (e Error) Exception(message string) Exception {
	name, irregular := irregularExceptions[e]
	if !irregular {
		for word := range strings.SplitSeq(strings.TrimSuffix(string(e), "_EXCEPTION"), "_") {
			name += word[:1] + strings.ToLower(word[1:])
		}
	}
	return Exception{Name: name + "Exception", Message: message}
}

// Exception is an error in Kafka's own words. Name is the Java class without its package; "" means no error.
type Exception struct {
	Name    string
	Message string
}

func (e Exception) Error() string {
	if e.Message == "" {
		return e.Name
	}
	return e.Name + ": " + e.Message
}

// IsZero reports whether there is no error.
func (e Exception) IsZero() bool { return e.Name == "" }
