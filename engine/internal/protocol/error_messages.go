package protocol

// TopicDeletionDisabled answers a deletion while delete.topic.enable is false.
const TopicDeletionDisabled Error = "TOPIC_DELETION_DISABLED"

var errorMessages = map[Error]string{
	InconsistentGroupProtocol: "The group member's supported protocols are incompatible with those of existing members or first " +
		"group member tried to join with empty protocol type or empty protocol list.",
	InvalidSessionTimeout: "The session timeout is not within the range allowed by the broker (as configured by " +
		"group.min.session.timeout.ms and group.max.session.timeout.ms).",
	FencedInstanceID: "The broker rejected this static consumer since another consumer with the same group.instance.id has " +
		"registered with a different member.id.",
	GroupMaxSizeReached:          "The group has reached its maximum size.",
	UnreleasedInstanceID:         "The instance ID is still used by another member in the consumer group. That member must leave first.",
	ElectionNotNeeded:            "Leader election not needed for topic partition.",
	EligibleLeadersNotAvailable:  "Eligible topic partition leaders are not available.",
	GroupIDNotFound:              "The group id does not exist.",
	GroupSubscribedToTopic:       "Deleting offsets of a topic is forbidden while the consumer group is actively subscribed to it.",
	InvalidGroupID:               "The group id is invalid.",
	NonEmptyGroup:                "The group is not empty.",
	UnknownMemberID:              "The coordinator is not aware of this member.",
	InvalidProducerEpoch:         "Producer attempted to produce with an old epoch.",
	InvalidTopic:                 "The request attempted to perform an operation on an invalid topic.",
	InvalidTxnState:              "The producer attempted a transactional operation in an invalid state.",
	MessageTooLarge:              "The request included a message larger than the max message size the server will accept.",
	NoReassignmentInProgress:     "No partition reassignment is in progress.",
	NotEnoughReplicas:            "Messages are rejected since there are fewer in-sync replicas than required.",
	NotEnoughReplicasAfterAppend: "Messages are written to the log, but to fewer in-sync replicas than required.",
	NotLeaderOrFollower: "For requests intended only for the leader, this error indicates that the broker is not the current " +
		"leader. For requests intended for any replica, this error indicates that the broker is not a replica of the topic partition.",
	OffsetOutOfRange:            "The requested offset is not within the range of offsets maintained by the server.",
	OutOfOrderSequenceNumber:    "The broker received an out of order sequence number.",
	PolicyViolation:             "Request parameters do not satisfy the configured policy.",
	PreferredLeaderNotAvailable: "The preferred leader was not available.",
	RecordListTooLarge:          "The request included message batch larger than the configured segment size on the server.",
	RequestTimedOut:             "The request timed out.",
	TopicDeletionDisabled:       "Topic deletion is disabled.",
	UnknownTopicOrPartition:     "This server does not host this topic-partition.",
}

// Message is what Kafka's client prints for a broker's error that comes without words of its own.
func (e Error) Message() string { return errorMessages[e] }
