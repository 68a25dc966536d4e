// Package assignor decides which member of a group reads which partition, as Kafka's assignors do: the four of the
// Java client, which a classic group's leader runs, and the two that the broker runs for group.protocol=consumer.
//
// It only computes. When to assign, and how members hand partitions over, is left to the group and the consumer.
package assignor

import "kafkasandbox/engine/internal/protocol"

// Strategy is one way of sharing out partitions.
type Strategy uint8

// The strategies. The first four run in a client, the last two in the broker.
const (
	Range Strategy = iota
	RoundRobin
	Sticky
	CooperativeSticky
	BrokerUniform
	BrokerRange
)

// String returns the name that Kafka uses on the wire and prints under ASSIGNMENT-STRATEGY.
func (s Strategy) String() string {
	return [...]string{"range", "roundrobin", "sticky", "cooperative-sticky", "uniform", "range"}[s]
}

// Cooperative reports whether members may keep their partitions while a rebalance runs.
func (s Strategy) Cooperative() bool { return s >= CooperativeSticky }

// Member is what an assignor knows about one member of the group.
type Member struct {
	ID         string
	InstanceID string // empty unless the member is static
	Topics     []string
	// Owned is what the member was last assigned: for Sticky even though it has given that up, and for the broker's
	// strategies its last target.
	Owned      []protocol.TopicPartition
	Generation int32 // in which it got Owned; -1 if it has none
}

// Topic is a topic that exists. Subscriptions to any other are ignored.
type Topic struct {
	Name       string
	Partitions int
}

// Assignment holds each member's partitions, in the order in which the members were given. Each list is sorted by topic
// and then by partition.
type Assignment [][]protocol.TopicPartition
