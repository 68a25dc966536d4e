package world

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Limits of the sandbox. The controller has those on topics and partitions.
const (
	MaxBrokers       = 50
	MaxClients       = 1000
	MaxStoredRecords = 3_000_000
	MaxStoredBytes   = 512 << 20
	// LastMoment is 2200-01-01T00:00:00Z.
	LastMoment sim.Time = 7_258_118_400 * sim.Time(sim.Second)
)

func errPastLastMoment() error { return text.M("world.clock-range") }

// Full is the error for sending while the logs, or the producers' buffers, are past their limit. Otherwise it is nil.
func (w *World) Full() error {
	switch {
	case w.logsFull():
		return text.M("world.storage-full", text.N("records", MaxStoredRecords), text.N("megabytes", MaxStoredBytes>>20))
	case w.Env.BuffersFull():
		return text.M("world.buffers-full", text.N("megabytes", node.MaxBufferedBytes>>20))
	default:
		return nil
	}
}

func (w *World) logsFull() bool {
	var records, bytes int64
	for _, each := range w.Brokers {
		r, b := each.Stored()
		records, bytes = records+r, bytes+b
	}
	return records > MaxStoredRecords || bytes > MaxStoredBytes
}

// checkStorage cancels what producers still have to send once the world is full, and says so. Everything stored
// stays, and the world runs on, so that the learner can delete records or let retention work.
func (w *World) checkStorage() error {
	full := w.Full()
	if full == nil {
		return nil
	}
	stopped := false
	for _, client := range w.Clients {
		if source, writes := client.Process.(source); writes && client.Process.Running() {
			stopped = source.StopWriting(w.Env.Peek(client.Address)) || stopped
		}
	}
	if !stopped {
		return nil
	}
	return full
}

// source is a client that adds records.
type source interface {
	// StopWriting gives up what it has not yet handed to its client, and reports whether there was any.
	StopWriting(ctx node.Context) bool
}
