// Package coordinator is the contract between a broker and the coordinators that run inside it. A coordinator owns
// the keys whose partition of an internal topic its broker leads, and keeps their state in that partition's log.
// The group and txn packages fill the contract.
package coordinator

import (
	"iter"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

// Host is the broker as a coordinator sees it. It is passed to each call and never stored.
type Host interface {
	Settings() *settings.Broker
	Image() *protocol.Image
	// AppendAsLeader writes as with acks=all but does not wait: the write is safe once the high watermark reaches
	// the offset returned. It never calls back into a coordinator before it returns.
	AppendAsLeader(ctx node.Context, tp protocol.TopicPartition, batch *record.Batch) (nextOffset int64, err protocol.Error)
	HighWatermark(tp protocol.TopicPartition) int64
}

// Coordinator is what a broker needs from one. A broker process starts each from its zero value.
type Coordinator interface {
	// Start sets the coordinator's periodic checks.
	Start(ctx node.Context, host Host)
	// OnRequest, OnReply and OnTimer report whether the event was theirs.
	OnRequest(ctx node.Context, host Host, request node.Request) bool
	OnReply(ctx node.Context, host Host, reply node.Reply) bool
	OnTimer(ctx node.Context, host Host, timer node.Timer) bool
	// Load is called with the whole log when the broker becomes leader of a partition of the coordinator's topic.
	Load(ctx node.Context, host Host, partition int32, log iter.Seq[*record.Batch])
	// Unload is called when it stops being leader.
	Unload(ctx node.Context, host Host, partition int32)
	// OnHighWatermark is called when a loaded partition's high watermark has advanced.
	OnHighWatermark(ctx node.Context, host Host, partition int32)
	// OnMarker is called when a transaction marker has been appended to a loaded partition.
	OnMarker(ctx node.Context, host Host, partition int32, marker *record.Batch)
	// OnImage is called after the broker has applied new metadata. The previous image may be nil.
	OnImage(ctx node.Context, host Host, previous *protocol.Image)
	// QuietUntil is as in node.Actor.
	QuietUntil(host Host) sim.Time
}
