package fact

// What happens to brokers, topics and replicas.
const (
	BrokerCrashed     Kind = "broker-crashed"
	BrokerStopped     Kind = "broker-stopped"
	BrokerFenced      Kind = "broker-fenced"
	BrokerWaiting     Kind = "broker-waiting"
	BrokerJoined      Kind = "broker-joined"
	BrokerUnreachable Kind = "broker-unreachable"

	TopicCreated      Kind = "topic-created"
	TopicNotCreated   Kind = "topic-not-created"
	TopicDeleted      Kind = "topic-deleted"
	BrokersConfigured Kind = "brokers-configured"
	TopicConfigured   Kind = "topic-configured"
	PartitionsAdded   Kind = "partitions-added"
	ReassignmentMade  Kind = "reassignment"

	LeaderElected    Kind = "leader-elected"
	PartitionOffline Kind = "partition-offline"
	ISRShrunk        Kind = "isr-shrunk"
	ISRExpanded      Kind = "isr-expanded"
	BelowMinISR      Kind = "below-min-isr"
	LogTruncated     Kind = "log-truncated"
	RecordsDoubled   Kind = "records-doubled"
	RecordsLost      Kind = "records-lost"
	// MorePartitions counts what one event did to partitions that are not listed.
	MorePartitions Kind = "more-partitions"
)

// Why they happen.
const (
	ControllerSilent Cause = "controller-silent"

	CreatedOnRequest     Cause = "request"
	CreatedAutomatically Cause = "automatic"
	CreatedForGroups     Cause = "groups"
	CreatedForTxns       Cause = "transactions"

	ReassignmentStarted   Cause = "started"
	ReassignmentCompleted Cause = "completed"
	ReassignmentCancelled Cause = "cancelled"

	LeaderFenced       Cause = "fenced"
	LeaderShutDown     Cause = "shutdown"
	LeaderPreferred    Cause = "preferred"
	LeaderReassigned   Cause = "reassigned"
	LeaderEligible     Cause = "eligible"
	LeaderLastKnown    Cause = "last-known"
	LeaderUnclean      Cause = "unclean"
	LeaderUncleanAsked Cause = "unclean-request"
)
