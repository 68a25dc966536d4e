package protocol

import "kafkasandbox/engine/internal/sim"

// GroupState is a group's state as Kafka's tools print it.
type GroupState string

// The states. The two with Rebalance belong to classic groups; Assigning and Reconciling to KIP-848.
const (
	GroupEmpty               GroupState = "Empty"
	GroupPreparingRebalance  GroupState = "PreparingRebalance"
	GroupCompletingRebalance GroupState = "CompletingRebalance"
	GroupAssigning           GroupState = "Assigning"
	GroupReconciling         GroupState = "Reconciling"
	GroupStable              GroupState = "Stable"
	GroupDead                GroupState = "Dead"
)

// GroupType is the protocol that a group runs, as Kafka's tools print it.
type GroupType string

// The types.
const (
	ClassicGroup  GroupType = "Classic"
	ConsumerGroup GroupType = "Consumer"
)

// ListGroupsRequest asks one broker for the groups that it coordinates.
type ListGroupsRequest struct{ sim.Frozen }

// ListGroupsResponse is sorted by name.
type ListGroupsResponse struct {
	sim.Frozen
	Groups []GroupListing
}

// GroupListing is a group in brief.
type GroupListing struct {
	Group string
	Type  GroupType
	State GroupState
}

// DescribeGroupRequest asks a coordinator about one group of either type.
type DescribeGroupRequest struct {
	sim.Frozen
	Group string
}

// DescribeGroupResponse has the error GroupIDNotFound for a group that does not exist.
type DescribeGroupResponse struct {
	sim.Frozen
	Error Error
	GroupDescription
}

// GroupDescription is a group in full. As in Kafka, a classic group tells a tool its assignor and assignments only
// while it is Stable.
type GroupDescription struct {
	GroupListing
	Assignor string
	// Generation is the group epoch under KIP-848, and AssignmentEpoch the epoch of its target assignment.
	Generation, AssignmentEpoch int32
	// Members are sorted by member id.
	Members []MemberDescription
}

// MemberDescription is one member. Epoch and Target belong to KIP-848.
type MemberDescription struct {
	Peer
	MemberID, InstanceID string
	Topics               []string
	Assignment           []TopicPartition
	Epoch                int32
	Target               []TopicPartition
}

// DeleteGroupRequest removes an empty group and its offsets. It is answered with a GroupResponse: NonEmptyGroup,
// GroupIDNotFound or no error.
type DeleteGroupRequest struct {
	sim.Frozen
	Group string
}
