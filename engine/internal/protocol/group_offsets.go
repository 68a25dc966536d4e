package protocol

import "kafkasandbox/engine/internal/sim"

// NoOffset stands for a missing commit or position.
const NoOffset int64 = -1

// OffsetCommitRequest stores a group's offsets. A client that is not a member gives no member id and NoGeneration,
// and is refused with UnknownMemberID unless the group is empty. It is answered with an OffsetChangeResponse.
type OffsetCommitRequest struct {
	sim.Frozen
	Identity
	// Name is the sender's name in the sandbox, or empty for a tool. No decision depends on it.
	Name string
	// Automatic stands for the repeats of this commit that the sandbox's auto-commit leaves out.
	Automatic bool
	Offsets   []PartitionOffset
}

// OffsetDeleteRequest removes commits for topics that the group does not follow. It is answered with an
// OffsetChangeResponse.
type OffsetDeleteRequest struct {
	sim.Frozen
	Group      string
	Partitions []TopicPartition
}

// OffsetChangeResponse has an Error for the whole request, or lists the partitions that were refused.
type OffsetChangeResponse struct {
	sim.Frozen
	Error   Error
	Refused []PartitionError
}

// PartitionError says what is wrong with a partition.
type PartitionError struct {
	Partition TopicPartition
	Error     Error
}

// OffsetFetchRequest asks for committed offsets: all of them when Partitions is nil.
type OffsetFetchRequest struct {
	sim.Frozen
	Group      string
	Partitions []TopicPartition
	// RequireStable is refused with UnstableOffsetCommit while an open transaction holds one of the offsets.
	RequireStable bool
}

// OffsetFetchResponse has NoOffset for a partition without a commit. A group that does not exist has no commits.
type OffsetFetchResponse struct {
	sim.Frozen
	Error   Error
	Offsets []PartitionOffset
}
