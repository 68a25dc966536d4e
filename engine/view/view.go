// Package view holds the plain, bounded copies of the world that the page draws from. Filling them is the job of
// the Sandbox's read-only methods, and wording and drawing them is the page's.
//
// Times are microseconds since the Unix epoch and durations are microseconds, as in package fact. Lists are in a
// stable order: by name, id or number. The methods are:
//
//	Stage() Stage
//	Partitions(topic string, first, count int) []Partition
//	Lane(at Place, count int) Lane
//	Record(at Place) (Record, bool)
//	Keys(topic string) Keys
//	KeyPartition(producer, key string) Placement
//	Troubles(kind Trouble, owner string) []Stretch
//	Facts(seen int64) (told []fact.Fact, total int64)        // notices and warnings after the first seen
//	LastRoutine() (fact.Fact, bool)                          // what Step may have stopped at
//	Flights(seen int64) (flights []fact.Flight, total int64)
//	Settings(scope Scope, client string) []Setting           // client is "" or a --client name
//	Preview(file, encoding string) (Preview, error)
package view

// None stands for an offset or a broker that there is not.
const None = -1

// Stage is everything on the stage but the partitions, which are asked for a topic at a time.
type Stage struct {
	// Start is when the cluster's clock began.
	Start, Now int64
	Brokers    []Broker
	Faults     []Fault
	Producers  []Producer
	// Topics leaves out Kafka's internal topics.
	Topics []Topic
	// Groups ends with a group that has no name, if there are consumers without a group.
	Groups []Group
}

// Range is the offsets from From up to, but not including, To.
type Range struct{ From, To int64 }

// TopicPartition names a partition.
type TopicPartition struct {
	Topic     string
	Partition int32
}

// Override is a setting, or an option of a client, that was given a value.
type Override struct{ Name, Value string }

// TimerKind says what happens when a timer runs out.
type TimerKind string

// The timers worth watching.
const (
	// LingerTimer: a producer sends its oldest batch.
	LingerTimer TimerKind = "linger"
	// TransactionTimer: an open transaction times out.
	TransactionTimer TimerKind = "transaction"
	// SessionTimer: a member or a broker that has stopped its heartbeats is evicted or fenced.
	SessionTimer TimerKind = "session"
	// PollTimer: a consumer that has stopped polling leaves its group.
	PollTimer TimerKind = "poll"
	// CommitTimer: a consumer whose position is ahead of its commit commits automatically.
	CommitTimer TimerKind = "commit"
	// JoinTimer: a rebalance stops waiting for members, after the initial delay or the rebalance timeout.
	JoinTimer TimerKind = "join"
	// JobTimer: a scheduled job starts its next run.
	JobTimer TimerKind = "job"
)

// Timer is a running countdown. The zero Timer is none.
type Timer struct {
	Kind         TimerKind
	Started, Due int64
}

// Life says whether a process runs.
type Life string

// The states of a broker, a producer or a consumer.
const (
	Running Life = "running"
	// Stopping is a clean shutdown that is under way.
	Stopping Life = "stopping"
	Stopped  Life = "stopped"
	Crashed  Life = "crashed"
	// Hung is a consumer that is alive and does not poll.
	Hung Life = "hung"
)

// Broker is one broker.
type Broker struct {
	ID   int32
	Life Life
	// Fenced is set once the controller has given up on it.
	Fenced bool
	// Timer is its SessionTimer, while it is silent and not yet fenced.
	Timer    Timer
	Settings []Override
}

// Fault is a link that is cut or slow. Its ends are spelled as the network command takes them.
type Fault struct {
	A, B  string
	Cut   bool
	Delay int64
}
