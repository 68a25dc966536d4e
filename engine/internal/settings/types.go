package settings

import (
	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/sim"
)

// A field has the name of its setting, less the unit: linger.ms is Linger. Sizes are in bytes.

// Ratio is a fraction in parts per million, because the world holds no floats.
type Ratio int64

// Whole is the ratio 1.
const Whole Ratio = 1_000_000

// Broker holds the settings of a broker, and of the controller.
type Broker struct {
	// Overrides is what the broker was started with. Topic reads the defaults of topics from it, under those that
	// kafka-configs has set since for all brokers and for this one.
	Overrides, ClusterDefaults, Dynamic Overrides

	NumPartitions            int
	DefaultReplicationFactor int
	AutoCreateTopicsEnable   bool
	DeleteTopicEnable        bool
	AdvertisedAddress        string // HOST:PORT from advertised.listeners; empty if not set
	FetchMaxBytes            int

	LogInitialTaskDelay       sim.Duration
	LogRetentionCheckInterval sim.Duration
	LogCleanerEnable          bool
	LogCleanerBackoff         sim.Duration

	ReplicaLagTimeMax             sim.Duration
	ReplicaFetchWaitMax           sim.Duration
	ReplicaFetchBackoff           sim.Duration
	ReplicaFetchMaxBytes          int
	BrokerHeartbeatInterval       sim.Duration
	BrokerSessionTimeout          sim.Duration
	AutoLeaderRebalanceEnable     bool
	LeaderImbalanceCheckInterval  sim.Duration
	UncleanLeaderElectionInterval sim.Duration

	OffsetsTopicNumPartitions     int
	OffsetsTopicReplicationFactor int
	OffsetsTopicSegmentBytes      int
	OffsetsCommitTimeout          sim.Duration
	OffsetsRetention              sim.Duration
	OffsetsRetentionCheckInterval sim.Duration

	GroupInitialRebalanceDelay sim.Duration
	GroupMinSessionTimeout     sim.Duration
	GroupMaxSessionTimeout     sim.Duration
	GroupMaxSize               int

	GroupConsumerSessionTimeout     sim.Duration
	GroupConsumerHeartbeatInterval  sim.Duration
	GroupConsumerAssignmentInterval sim.Duration
	GroupConsumerMaxSize            int
	GroupConsumerAssignors          []assignor.Strategy // the first is the default

	TransactionStateLogNumPartitions     int
	TransactionStateLogReplicationFactor int
	TransactionStateLogMinISR            int
	TransactionStateLogSegmentBytes      int
	TransactionMaxTimeout                sim.Duration
	TransactionAbortCheckInterval        sim.Duration // transaction.abort.timed.out.transaction.cleanup.interval.ms
}

// Topic holds the settings of a topic: its own, laid over the broker's.
type Topic struct {
	Delete, Compact bool // cleanup.policy, which may hold both or neither

	Retention       sim.Duration // negative: no limit
	RetentionBytes  int64        // negative: no limit
	SegmentBytes    int
	Segment         sim.Duration
	MaxMessageBytes int

	MinInsyncReplicas           int
	UncleanLeaderElectionEnable bool

	MinCleanableDirtyRatio Ratio
	DeleteRetention        sim.Duration
	MinCompactionLag       sim.Duration
	MaxCompactionLag       sim.Duration

	LogAppendTime             bool // message.timestamp.type; otherwise CreateTime
	MessageTimestampBeforeMax sim.Duration
	MessageTimestampAfterMax  sim.Duration
}

// Acks is how many replicas must have a record before the producer is told, as the protocol numbers it.
type Acks int8

// The values of acks.
const (
	AcksAll    Acks = -1
	AcksNone   Acks = 0
	AcksLeader Acks = 1
)

// Keyless is how a producer chooses a partition when no key decides.
type Keyless uint8

// The ways of choosing.
const (
	// StickyBytes stays on a random available partition for batch.size bytes (Java).
	StickyBytes Keyless = iota
	// RoundRobin takes the available partitions in turn.
	RoundRobin
	// Random picks an available partition for each record (kafka-python).
	Random
	// StickyTime stays on a random available partition for StickyPartitioningLinger (librdkafka).
	StickyTime
	// HashEmpty treats a null key as an empty one, so that all such records share a partition.
	HashEmpty
)

// Producer holds the settings of a producer.
type Producer struct {
	Client   Client
	ClientID string // empty if not set

	Acks              Acks
	EnableIdempotence bool // as it is in effect, after acks and retries have had their say
	Retries           int
	MaxInFlight       int // max.in.flight.requests.per.connection

	BatchSize        int
	BatchNumMessages int // most records in a batch; only librdkafka has a limit below math.MaxInt32
	Linger           sim.Duration
	BufferMemory     int64
	MaxRequestSize   int

	MaxBlock        sim.Duration
	DeliveryTimeout sim.Duration
	RequestTimeout  sim.Duration
	RetryBackoff    sim.Duration
	RetryBackoffMax sim.Duration
	MetadataMaxAge  sim.Duration

	TransactionalID    string // empty if not set
	TransactionTimeout sim.Duration

	Hash                     partitioner.Hash // places keys
	IgnoreKeys               bool             // every record goes by Keyless
	EmptyKeyIsKeyless        bool
	Keyless                  Keyless
	StickyPartitioningLinger sim.Duration
}

// KeyDecides reports whether a record's partition is Hash.Partition of its key; otherwise Keyless chooses.
func (p *Producer) KeyDecides(key string, null bool) bool {
	switch {
	case p.IgnoreKeys:
		return false
	case null:
		return p.Keyless == HashEmpty
	default:
		return key != "" || !p.EmptyKeyIsKeyless
	}
}

// OffsetReset is where a consumer starts when it has no valid position.
type OffsetReset uint8

// The values of auto.offset.reset.
const (
	ResetLatest OffsetReset = iota
	ResetEarliest
	ResetNone
	ResetByDuration
)

func (r OffsetReset) String() string {
	return [...]string{"latest", "earliest", "none", "by_duration"}[r]
}

// GroupProtocol is the protocol by which a consumer belongs to its group.
type GroupProtocol uint8

// The values of group.protocol.
const (
	ClassicProtocol  GroupProtocol = iota
	ConsumerProtocol               // KIP-848: the broker assigns
)

func (p GroupProtocol) String() string { return [...]string{"classic", "consumer"}[p] }

// Consumer holds the settings of a consumer.
type Consumer struct {
	Client   Client
	ClientID string // empty if not set

	GroupID                     string // empty if not set
	GroupInstanceID             string // empty unless the member is static
	GroupProtocol               GroupProtocol
	GroupRemoteAssignor         string              // empty for the broker's default; the broker checks the name
	PartitionAssignmentStrategy []assignor.Strategy // by preference
	SessionTimeout              sim.Duration
	HeartbeatInterval           sim.Duration
	MaxPollInterval             sim.Duration
	MaxPollRecords              int // 1 for librdkafka, whose poll hands over one record

	AutoOffsetReset OffsetReset
	ResetDuration   sim.Duration // how far back ResetByDuration goes
	ReadCommitted   bool         // isolation.level

	EnableAutoCommit      bool
	EnableAutoCommitIsSet bool // by the user, under whichever name the client has for it
	AutoCommitInterval    sim.Duration
	// AutoCommitInBackground says that a timer commits the positions, even while the application is still working on
	// what poll handed it (librdkafka). Otherwise the commit happens inside a later poll.
	AutoCommitInBackground bool
	// StoreAfterProcessing says that an automatic commit covers only records that the application has finished with
	// (librdkafka with enable.auto.offset.store=false), not all that poll handed it.
	StoreAfterProcessing bool

	FetchMinBytes          int
	FetchMaxBytes          int
	MaxPartitionFetchBytes int
	FetchMaxWait           sim.Duration

	AllowAutoCreateTopics bool
	MetadataMaxAge        sim.Duration
	RequestTimeout        sim.Duration
	DefaultAPITimeout     sim.Duration
	RetryBackoff          sim.Duration
	RetryBackoffMax       sim.Duration
}

// Cooperative reports whether the consumer keeps its partitions during a rebalance, which in a classic group needs
// every configured assignor to allow it.
func (c *Consumer) Cooperative() bool {
	if c.GroupProtocol == ConsumerProtocol {
		return true
	}
	for _, strategy := range c.PartitionAssignmentStrategy {
		if !strategy.Cooperative() {
			return false
		}
	}
	return true
}
