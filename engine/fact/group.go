package fact

// What a group coordinator reports.
const (
	RebalanceStarted     Kind = "rebalance-started"
	Rebalanced           Kind = "rebalanced"
	MemberEvicted        Kind = "member-evicted"
	StaticMemberReturned Kind = "static-member-returned"
	GroupEmptied         Kind = "group-emptied"
	GroupConverted       Kind = "group-converted"
	GroupDeleted         Kind = "group-deleted"
	CoordinatorMoved     Kind = "coordinator-moved"
	OffsetCommitted      Kind = "offset-committed"
	OffsetRewritten      Kind = "offset-rewritten"
	OffsetsRemoved       Kind = "offsets-removed"
)

// Why a rebalance starts.
const (
	MemberJoined      Cause = "joined"
	MemberLeft        Cause = "left"
	MemberLost        Cause = "lost"
	MemberRejoined    Cause = "rejoined"
	PartitionsChanged Cause = "partitions-changed"
	PartitionsFreed   Cause = "partitions-freed"
)

// What came of a rebalance, when it is not a share for every member.
const (
	MembersIdle        Cause = "idle"
	PartitionsWithheld Cause = "withheld"
	NothingToAssign    Cause = "nothing"
)

// Why a member is evicted.
const (
	SessionTimedOut   Cause = "session-timeout"
	RebalanceTimedOut Cause = "rebalance-timeout"
)

// Which way a group changes its protocol.
const (
	ToConsumerProtocol Cause = "consumer"
	ToClassicProtocol  Cause = "classic"
)

// Why committed offsets are removed.
const (
	OffsetsExpired  Cause = "expired"
	OffsetsOrphaned Cause = "topic-deleted"
)
