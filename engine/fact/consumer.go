package fact

import "kafkasandbox/engine/text"

// Offsets words a stretch of offsets, the last included.
func Offsets(from, to int64) text.Message { return (&Fact{From: from, To: to}).offsets() }

// What a consumer reports.
const (
	ReadingStarts    Kind = "reading-starts"
	PositionMoved    Kind = "position-moved"
	RecordsRepeated  Kind = "records-repeated"
	RecordsMissed    Kind = "records-missed"
	CommitFailed     Kind = "commit-failed"
	PollTooLate      Kind = "poll-too-late"
	ConsumerClosing  Kind = "consumer-closing"
	ConsumerClosed   Kind = "consumer-closed"
	ConsumerCrashed  Kind = "consumer-crashed"
	ConsumerDied     Kind = "consumer-died"
	ConsumerHung     Kind = "consumer-hung"
	ConsumerResumed  Kind = "consumer-resumed"
	ConsumerStuck    Kind = "consumer-stuck"
	StandstillEnded  Kind = "standstill-ended"
	ResultsPublished Kind = "results-published"
)

// Why a consumer's position is where it is.
const (
	FromCommitted  Cause = "committed"
	FromEarliest   Cause = "earliest"
	FromLatest     Cause = "latest"
	FromDuration   Cause = "by-duration"
	FromSeek       Cause = "seek"
	FromOutOfRange Cause = "out-of-range"
	FromTruncation Cause = "truncated"
	// CommittedAhead is a process ending between a commit and the work that it covers.
	CommittedAhead Cause = "committed-ahead"
)

// Why a commit fails.
const (
	NoLongerMember  Cause = "not-member"
	DuringRebalance Cause = "rebalancing"
	CommitUnheard   Cause = "timeout"
	CommitAborted   Cause = "aborted"
)

// What kind of member a consumer that closes, crashes or hangs is. A consumer outside any group has no cause.
const (
	AsDynamicMember Cause = "member"
	AsStaticMember  Cause = "static"
	// WithoutCoordinator is a member that closes while it has nobody to say so to.
	WithoutCoordinator Cause = "unheard"
)

// Why a consumer dies, when there is more to say than the exception's name.
const (
	NoValidOffset    Cause = "no-offset"
	InstanceTaken    Cause = "instance-taken"
	NoSharedAssignor Cause = "no-shared-assignor"
	SessionRefused   Cause = "session-refused"
	ForwarderFenced  Cause = "fenced"
	RecordUnusable   Cause = "bad-record"
	HandlerFailed    Cause = "handler"
)

// Why a consumer reads nothing.
const (
	TopicMissing     Cause = "no-topic"
	PartitionMissing Cause = "no-partition"
	FetchWaitTooLong Cause = "fetch-wait"
	AddressIsWrong   Cause = "wrong-address"
)
