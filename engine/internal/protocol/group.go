package protocol

import (
	"strconv"

	"kafkasandbox/engine/internal/sim"
)

// Error codes of the group protocols.
const (
	FencedMemberEpoch      Error = "FENCED_MEMBER_EPOCH"
	GroupMaxSizeReached    Error = "GROUP_MAX_SIZE_REACHED"
	GroupSubscribedToTopic Error = "GROUP_SUBSCRIBED_TO_TOPIC"
	InvalidGroupID         Error = "INVALID_GROUP_ID"
	InvalidSessionTimeout  Error = "INVALID_SESSION_TIMEOUT"
	MemberIDRequired       Error = "MEMBER_ID_REQUIRED"
	StaleMemberEpoch       Error = "STALE_MEMBER_EPOCH"
	UnreleasedInstanceID   Error = "UNRELEASED_INSTANCE_ID"
	UnsupportedAssignor    Error = "UNSUPPORTED_ASSIGNOR"
)

// NoGeneration is the generation of a client that is not a member, such as a tool.
const NoGeneration int32 = -1

// Identity is how a member names itself to its coordinator. Under KIP-848, Generation is the member's epoch.
type Identity struct {
	Group      string
	MemberID   string
	InstanceID string
	Generation int32
}

// Peer is who is behind a member id. Name is the consumer's name in the sandbox; no decision depends on it.
type Peer struct {
	Name     string
	ClientID string
}

// RejoinReason is a member's account of why it joins again. It only explains; no decision depends on it.
type RejoinReason uint8

// The reasons.
const (
	Invited RejoinReason = iota
	MetadataChanged
	RevokedPartitions
)

// Subscription is what a classic member tells its leader.
type Subscription struct {
	Topics []string
	// Owned is what the member still reads, and Remembered what the eager sticky assignor last gave it.
	Owned, Remembered []TopicPartition
	OwnedGeneration   int32
}

// JoinGroupRequest is held until the join phase ends. Protocols are assignor names, by preference.
type JoinGroupRequest struct {
	sim.Frozen
	Identity
	Peer
	SessionTimeout, RebalanceTimeout sim.Duration
	Protocols                        []string
	Subscription                     Subscription
	Reason                           RejoinReason
}

// JoinGroupResponse lists the members only for the leader.
type JoinGroupResponse struct {
	sim.Frozen
	Error      Error
	MemberID   string
	Generation int32
	Protocol   string
	Leader     string
	// SkipAssignment tells a static leader that has come back that the assignment stands.
	SkipAssignment bool
	Members        []JoinedMember
}

// JoinedMember is one member as the leader sees it.
type JoinedMember struct {
	MemberID, InstanceID string
	Subscription         Subscription
}

// SyncGroupRequest is held until the leader's has arrived, which alone has Assignments.
type SyncGroupRequest struct {
	sim.Frozen
	Identity
	Assignments []MemberAssignment
}

// MemberAssignment is one member's share.
type MemberAssignment struct {
	MemberID   string
	Partitions []TopicPartition
}

// SyncGroupResponse hands a member its share.
type SyncGroupResponse struct {
	sim.Frozen
	Error      Error
	Partitions []TopicPartition
}

// HeartbeatRequest keeps a classic member's session alive. It is answered with a GroupResponse.
type HeartbeatRequest struct {
	sim.Frozen
	Identity
}

// LeaveGroupRequest ends a classic member's session. It is answered with a GroupResponse.
type LeaveGroupRequest struct {
	sim.Frozen
	Identity
}

// GroupResponse is an answer that holds nothing but its outcome.
type GroupResponse struct {
	sim.Frozen
	Error Error
}

// The member epochs that have a meaning of their own under KIP-848.
const (
	JoinEpoch        int32 = 0
	LeaveEpoch       int32 = -1
	StaticLeaveEpoch int32 = -2
)

// ConsumerGroupHeartbeatRequest is the one request of KIP-848: it joins, confirms partitions, stays and leaves.
type ConsumerGroupHeartbeatRequest struct {
	sim.Frozen
	Identity
	Peer
	RebalanceTimeout sim.Duration
	Assignor         string
	Topics           []string
	Owned            []TopicPartition
}

// ConsumerGroupHeartbeatResponse says what the member may own now.
type ConsumerGroupHeartbeatResponse struct {
	sim.Frozen
	Error             Error
	Message           string
	MemberEpoch       int32
	HeartbeatInterval sim.Duration
	Partitions        []TopicPartition
}

// ListPartitions writes partitions as orders-0, orders-1, shortening a long list.
func ListPartitions(partitions []TopicPartition) string {
	const most = 8
	var list string
	for i, tp := range partitions {
		if i == most {
			return list + ", … (" + strconv.Itoa(len(partitions)) + ")"
		}
		if i > 0 {
			list += ", "
		}
		list += tp.String()
	}
	return list
}

// GroupID is the group that a member's request is about.
func (i *Identity) GroupID() string { return i.Group }
