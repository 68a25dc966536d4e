// Package node is where actors run: it gives each one a clock, timers, calls over a faulty network, randomness and
// a way to report. It also skips idle time. What the actors do, and who owns them, is left to others.
package node

import (
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// ID is an address on the simulated network. A broker's is its broker id.
type ID int32

// Addresses that are not brokers.
const (
	// Nowhere refuses every connection, as a wrong advertised address does.
	Nowhere     ID = -1
	Controller  ID = 9999
	FirstClient ID = 10000
)

// Broker is the address of a broker.
func Broker(id int32) ID { return ID(id) }

// Actor is one process. Its state is plain data, and it learns of others only through these methods.
type Actor interface {
	// OnReply is called exactly once for each Call, unless the process dies first.
	OnReply(ctx Context, reply Reply)
	OnTimer(ctx Context, timer Timer)
	// QuietUntil is the earliest time at which one of the actor's Check timers could do anything, supposing that
	// nothing else happens; sim.Never if none would. Too early only makes skipping slower. The newest metadata
	// version is given because a refresh does nothing only for a client that already has it.
	QuietUntil(ctx Context, metadataVersion int64) sim.Time
}

// Server is an actor that takes requests.
type Server interface {
	Actor
	OnRequest(ctx Context, request Request)
}

// CallID names one call. It is 0 for a message that wants no reply.
type CallID int64

// Caller is who waits for a reply. A server may keep it and answer later.
type Caller struct {
	From ID
	Call CallID
}

// Request is a message arriving at a server.
type Request struct {
	Caller
	Body protocol.Message
}

// Reply is the outcome of a call. It hands the request back, so that a caller needs no table of its own.
type Reply struct {
	Call    CallID
	From    ID
	Request protocol.Message
	// Response is nil when Error is set: NetworkException if the connection was refused or broke, and
	// RequestTimedOut after silence.
	Response protocol.Message
	Error    protocol.Error
}

// Timer names one of an actor's timers. Setting a timer again moves it, so none ever fires stale.
type Timer struct {
	Kind   string
	Name   string
	Number int64
}
