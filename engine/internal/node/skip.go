package node

import "kafkasandbox/engine/internal/sim"

// Skipping idle time, and why it is exact.
//
// Every event counts as a change unless its handler calls Idle. An idle handler promises two things: what it wrote
// will be overwritten by the next turn of the same loop (no counters, no history), and any timer that it set is one
// that the loop keeps moving (a session timeout, the end of a long poll). Loops run on grids: Beat and Park.
//
// Once nothing has changed for two cycles, whatever was queued during the last cycle belongs to such a loop, and
// anything older is a real deadline. A jump moves the loops forward together, which keeps every watchdog as far from
// firing as it was, and lands three cycles before the next real deadline. By then each loop is back on its grid and
// has overwritten its state, so the world is the one that simulating every cycle gives.

type verdict uint8

const (
	undeclared verdict = iota
	idle
	busy
)

type idleness struct {
	lastChange   sim.Time
	longestCycle sim.Duration
	verdict      verdict  `sim:"transient"`
	nextAttempt  sim.Time `sim:"transient"`
	settledAt    sim.Time `sim:"transient"`
}

// Idle declares that the present event is one more turn of an idle loop. See the promises above.
func (c Context) Idle() {
	if c.idleness.verdict == undeclared {
		c.idleness.verdict = idle
	}
}

// Busy overrules Idle for the present event. Reporting a fact does the same.
func (c Context) Busy() { c.idleness.verdict = busy }

// LastChange is when something lasting last happened.
func (e *Env) LastChange() sim.Time { return e.idleness.lastChange }

func (e *Env) changed() { e.idleness.lastChange = e.Now }

// cycle notes a loop's period. A period shorter than a round trip would let a loop miss turns, and which ones it
// missed would be history.
func (e *Env) cycle(period sim.Duration) sim.Duration {
	period = max(period, 4*e.Network.Latency.Hop)
	e.idleness.longestCycle = max(e.idleness.longestCycle, min(period, sim.Day))
	return period
}

func (e *Env) turn() sim.Duration { return e.idleness.longestCycle + 16*e.Network.Latency.Hop }

// MaySkip reports cheaply whether Skip is worth trying on the way to until.
func (e *Env) MaySkip(until sim.Time) bool {
	turn := e.turn()
	return e.Now.Sub(e.idleness.lastChange) > 2*turn && e.Now >= e.idleness.nextAttempt && until.Sub(e.Now) > 4*turn
}

// Settled is false between a jump and the moment that the loops are back on their grids. The clock must not stop
// in between.
func (e *Env) Settled() bool { return e.Now >= e.idleness.settledAt }

// Skip jumps towards until, which must not be later than any actor's QuietUntil.
func (e *Env) Skip(until sim.Time) {
	turn := e.turn()
	e.idleness.nextAttempt = e.Now.Add(turn)
	if len(e.Network.held) > 0 {
		return
	}
	for _, fault := range e.Network.Faults {
		if fault.Delay > 0 {
			return // A slow link can make a loop miss turns.
		}
	}
	looping := func(due *event) bool { return due.kind != checkTimer && e.Now.Sub(due.armedAt) <= turn }
	for ticket, due := range e.queue.All() {
		if due.kind != checkTimer && !looping(due) {
			until = min(until, e.queue.At(ticket))
		}
	}
	jump := until.Sub(e.Now) - 3*turn
	if jump < turn {
		return
	}
	landing := e.Now.Add(jump)
	for _, ticket := range e.queue.Select(func(due *event) bool { return due.kind == checkTimer || looping(due) }) {
		due := e.queue.Event(ticket)
		if due.kind == checkTimer {
			e.queue.Move(ticket, landing.NextOnGrid(due.anchor, due.period))
		} else {
			due.armedAt = due.armedAt.Add(jump)
			e.queue.Move(ticket, e.queue.At(ticket).Add(jump))
		}
	}
	e.Now = landing
	e.idleness.settledAt, e.idleness.nextAttempt = until, until
}
