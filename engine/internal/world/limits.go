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

// checkStorage cancels what producers still have to send once the logs are full, and says so. Everything stored
// stays, and the world runs on, so that the learner can delete records or let retention work.
func (w *World) checkStorage() error {
	var records, bytes int64
	for _, each := range w.Brokers {
		r, b := each.Stored()
		records, bytes = records+r, bytes+b
	}
	if records <= MaxStoredRecords && bytes <= MaxStoredBytes {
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
	return text.M("world.storage-full", text.N("records", MaxStoredRecords), text.N("megabytes", MaxStoredBytes>>20))
}

// source is a client that adds records.
type source interface {
	// StopWriting gives up what it has not yet handed to its client, and reports whether there was any.
	StopWriting(ctx node.Context) bool
}
