package view

// Client is what producers and consumers have in common.
type Client struct {
	Name string
	// Library is the value of --client.
	Library string
	// Tool is set for the client inside one of Kafka's tools, which the sandbox's verbs cannot name.
	Tool bool
	Life Life
	// Error is Kafka's name for the last error, and Detail its message.
	Error, Detail string
	// Timer is the most pressing of its timers.
	Timer Timer
	// Settings are its --config values, and Options its other flags without their dashes ("commit": "after").
	Settings, Options []Override
}

// Producer is one producer.
type Producer struct {
	Client
	Topic string
	// Acks is "0", "1" or "all".
	Acks string
	// Waiting counts the records that are due and have no answer yet, so not those that a stream will send later.
	Acked, Failed, Lost, Doubled, Waiting int64
	// Streaming is set while it sends at a --rate, with or without a count.
	Streaming bool
	// DropsReply is set while the network is about to lose its next response.
	DropsReply bool
	// Transactional is set when it has a transactional.id, and InTransaction between begin and commit or abort.
	Transactional, InTransaction bool
}

// Placement is where a producer would put a key.
type Placement struct {
	// Hash is the hash function's name, such as murmur2. It is empty when the key does not decide.
	Hash string
	// Partitions is 0 while the topic does not exist.
	Partition, Partitions int32
}

// Group is a consumer group with every consumer that names it, member or not.
type Group struct {
	Name string
	// State is Kafka's: Empty, PreparingRebalance, CompletingRebalance, Stable, Assigning, Reconciling or Dead.
	State string
	// Uncoordinated says that its coordinator is down, so that its state and commits are not known.
	Uncoordinated bool
	// Protocol is "classic" or "consumer", and Assignor the strategy in use, such as "range".
	Protocol, Assignor string
	Generation         int32
	Coordinator        int32
	// Timer is its JoinTimer.
	Timer Timer
	// Lag is None when it is unknown.
	Lag                           int64
	Processed, Duplicates, Missed int64
	// Total is the sum kept by --sum, or empty.
	Total string
	// StoodStill is how long partitions went unread in the last rebalance.
	StoodStill int64
	// StillPartitions is how many partitions stood still then.
	StillPartitions int64
	// AgeMean and AgeMax run from an event to its result. They are None until there is a result.
	AgeMean, AgeMax int64
	// Topics are those that its consumers follow or that it has commits for.
	Topics    []string
	Consumers []Consumer
}

// Phase is how far a running consumer is in joining its group.
type Phase string

// The phases. Settled is also the phase of a consumer that assigns partitions to itself.
const (
	Settled Phase = ""
	Joining Phase = "joining"
	Syncing Phase = "syncing"
	// Outside is a consumer that has left or was evicted, and is not joining again.
	Outside Phase = "outside"
)

// Consumer is one consumer.
type Consumer struct {
	Client
	Phase Phase
	// Assigned is what it reads; for a crashed member that is not yet evicted, what the group still leaves to it.
	Assigned  []TopicPartition
	Processed int64
	// Fetches counts those that brought records.
	Fetches  int64
	Schedule Schedule
	// HeldBack is set while an open transaction keeps it from reading on in one of its partitions.
	HeldBack bool
}

// Schedule is how a scheduled job has run. It is zero for any other consumer.
type Schedule struct {
	Every, Runs, Busy int64
	// BusyADay is None until a whole period has passed.
	BusyADay int64
	// Running is set during a run.
	Running bool
}

// Trouble names a counter that should have stayed at zero.
type Trouble string

// The counters. A producer owns Lost and Doubled, and a group the others.
const (
	Lost       Trouble = "lost"
	Doubled    Trouble = "doubled"
	Duplicated Trouble = "duplicated"
	Missed     Trouble = "missed"
)

// MaxStretches is the most stretches that are listed for one counter.
const MaxStretches = 100

// Stretch is a run of offsets in one partition.
type Stretch struct {
	TopicPartition
	Range
}
