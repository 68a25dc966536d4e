package view

// Topic is a topic's summary.
type Topic struct {
	Name                 string
	Partitions, Replicas int
	Records              int64
	// Delete and Compact are its cleanup.policy.
	Delete, Compact bool
	// Retention and RetentionBytes are negative when there is no limit.
	Retention, RetentionBytes int64
	// NextCheck is the time of the next retention check by a broker that leads one of its partitions, or 0.
	NextCheck int64
	MinInsync int
	Settings  []Override
}

// Partition is a partition's figures, without its records.
type Partition struct {
	Number int32
	// Leader is None while it is offline. The offsets and Records are then those of its longest replica.
	Leader, LeaderEpoch                   int32
	Start, End, HighWatermark, LastStable int64
	Records                               int64
	// Replicas are in the order of the assignment, so the first is the preferred leader.
	Replicas []Replica
	Marks    []Mark
	// Lost are the last few runs of acknowledged records that were truncated away.
	Lost []Range
}

// Replica is one broker's copy of a partition.
type Replica struct {
	Broker     int32
	InSync     bool
	Start, End int64
	// Eligible is set outside the ISR for a replica that can still be elected cleanly.
	Eligible bool
	// DropsAt is when it will leave the ISR unless it catches up, or 0.
	DropsAt int64
}

// Mark is how far a group, or a consumer that has no group, has come in a partition.
type Mark struct {
	Group string
	// Consumer is who has the partition now, if anyone.
	Consumer string
	// Either may be None.
	Committed, Position int64
}

// Place is an offset in one broker's copy of a partition. A Broker of None means the copy that Partition describes.
type Place struct {
	TopicPartition
	Broker int32
	Offset int64
}

// Lane is a window on one copy of a partition.
type Lane struct {
	// Cells are the entries stored at the offsets asked for, ascending. An offset that compaction emptied has none.
	Cells []Cell
	// Segments are those that overlap the window, and the active one if the window reaches the end of the log.
	Segments []Segment
}

// CellKind says what an offset holds.
type CellKind string

// The kinds of entry.
const (
	Data         CellKind = "data"
	Tombstone    CellKind = "tombstone"
	CommitMarker CellKind = "commit"
	AbortMarker  CellKind = "abort"
)

// MaxCellKey is the most bytes of a key that a Cell or a KeyCount carries.
const MaxCellKey = 64

// Cell is one entry of a lane.
type Cell struct {
	Offset int64
	Kind   CellKind
	Key    string
	HasKey bool
	// Epoch is the leader epoch that wrote it. Copies that differ in it hold different records.
	Epoch int32
	// Aborted and Undecided are for a record of a transaction that was aborted, or is still open.
	Aborted, Undecided bool
	// Repeated and Missed are set if any group has processed it again, or has passed it by.
	Repeated, Missed bool
	// Doubled is set for a second copy that a retry without idempotence has left.
	Doubled bool
}

// Segment is one file of a log.
type Segment struct {
	Range
	Active bool
	// Expires is when its newest record passes retention.ms, or 0 if it never does.
	Expires int64
}

// MaxText is the most bytes of a key, a value or a header that a Record carries.
const MaxText = 4096

// Record is everything about one entry.
type Record struct {
	Cell // Here Key may be as long as MaxText.
	// Value leaves out padding, which ValueBytes counts.
	Value      string
	ValueBytes int
	Headers    []Override
	// Timestamp is in milliseconds, and is the broker's if LogAppendTime is set.
	Timestamp     int64
	LogAppendTime bool
	// Bytes is its size inside its batch.
	Bytes      int
	Batch      Range
	BatchBytes int
	// ProducerID and Sequence are None without idempotence.
	ProducerID, Sequence int64
	Readings             []Reading
}

// Reading says how often one group has processed a record.
type Reading struct {
	Group string
	// Consumers has a name for each processing, in order, as far as that is remembered.
	Consumers []string
	Processed bool
	Missed    bool
}

// MaxKeys is the most keys that are listed for a topic.
const MaxKeys = 200

// Keys says where a topic's keys are stored.
type Keys struct {
	// Distinct counts the keys, Split those that are in more than one partition, and Keyless the records with none.
	Distinct, Split, Keyless int64
	// Listed are the split keys and then the most frequent ones.
	Listed []KeyCount
}

// KeyCount is one key of a topic.
type KeyCount struct {
	Key        string
	Records    int64
	Partitions []int32
}
