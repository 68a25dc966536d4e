// Package client holds what every Kafka client needs: its own, possibly stale, metadata, a way to reach brokers
// and coordinators, and pauses between retries. Producing and consuming are built on it elsewhere.
//
// Each part is a field of an actor, which offers it every reply and timer first.
package client

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/sim"
)

// Backoff is a pause that doubles from Initial up to Max.
type Backoff struct {
	Initial, Max sim.Duration
	attempts     int
	steadySince  sim.Time
}

// Delay is the pause after a number of earlier retries.
func (b *Backoff) Delay(retries int) sim.Duration {
	const longestShift = 20
	return min(max(min(b.Initial, b.Max, sim.Day), sim.Millisecond)<<min(retries, longestShift), max(b.Max, sim.Millisecond))
}

// Schedule sets the timer for the next try. Once the pause has reached Max the tries fall on a grid and keep no
// count, so an endless retry loop may be idle; until then it marks the event busy.
func (b *Backoff) Schedule(ctx node.Context, timer node.Timer) {
	delay := b.Delay(b.attempts)
	if delay < b.Delay(b.attempts+1) {
		b.attempts++
		ctx.Busy()
		ctx.After(timer, delay)
		return
	}
	if b.steadySince == 0 {
		b.steadySince = ctx.Now
		ctx.Busy()
	}
	ctx.Park(timer, b.steadySince, delay)
}

// Reset starts from Initial again.
func (b *Backoff) Reset() { b.attempts, b.steadySince = 0, 0 }
