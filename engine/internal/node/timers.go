package node

import (
	"kafkasandbox/engine/internal/sim"
)

type ownedTimer struct {
	owner ID
	Timer
}

// After sets a timer that fires once. Nothing is ever due at the present instant: the state at a given time must
// not depend on whether a command or the clock came first.
func (c Context) After(timer Timer, delay sim.Duration) { c.At(timer, c.Now.Add(delay)) }

// At sets a timer that fires once.
func (c Context) At(timer Timer, at sim.Time) { c.set(timer, oneShotTimer, at, 0, 0) }

// Beat sets a timer that fires every period from now on: a heartbeat, or another short loop that never rests.
func (c Context) Beat(timer Timer, period sim.Duration) {
	period = c.cycle(period)
	c.set(timer, beatTimer, c.Now.Add(period), c.Now, period)
}

// Park sets a timer that fires once, at the next of since + k×period. It is for the loops that pass through
// messages, such as long polls and retries, so that they stay on a grid however long each trip takes.
func (c Context) Park(timer Timer, since sim.Time, period sim.Duration) {
	c.At(timer, c.Now.NextOnGrid(since, c.cycle(period)))
}

// Check sets a timer that fires after first and then every period: housekeeping that usually finds nothing to do.
// Skipping passes over it until the actor's QuietUntil.
func (c Context) Check(timer Timer, first, period sim.Duration) {
	anchor := c.Now.Add(first)
	c.set(timer, checkTimer, anchor, anchor, max(period, sim.Millisecond))
}

// Cancel stops a timer, if it is set.
func (c Context) Cancel(timer Timer) {
	if ticket, found := c.timers[ownedTimer{c.Self, timer}]; found {
		c.discard(ticket)
	}
}

// Due is when a timer fires next, or sim.Never.
func (c Context) Due(timer Timer) sim.Time {
	if ticket, found := c.timers[ownedTimer{c.Self, timer}]; found {
		return c.queue.At(ticket)
	}
	return sim.Never
}

func (c Context) set(timer Timer, kind eventKind, at, anchor sim.Time, period sim.Duration) {
	at = max(at, c.Now+1)
	due := event{kind: kind, to: c.Self, timer: timer, anchor: anchor, period: period, armedAt: c.Now}
	key := ownedTimer{c.Self, timer}
	if ticket, found := c.timers[key]; found {
		*c.queue.Event(ticket) = due
		c.queue.Move(ticket, at)
		return
	}
	order := sim.Draw(uint64(len(timer.Kind)), timer.Name, timer.Number, int64(kindHash(timer.Kind)))
	c.timers[key] = c.queue.Push(at, rank(c.Self, uint32(order)|1<<31), due)
}

func kindHash(kind string) (hash uint32) {
	for i := range len(kind) {
		hash = hash*31 + uint32(kind[i])
	}
	return hash
}

// rank orders the events of one instant by receiver, then messages by sender, then timers.
func rank(to ID, source uint32) uint64 { return uint64(uint32(to))<<32 | uint64(source) }

// rearm prepares a timer that is about to fire for its next turn, if it has one.
func (e *Env) rearm(ticket sim.Ticket) {
	due := e.queue.Event(ticket)
	if due.kind == oneShotTimer {
		e.discard(ticket)
		return
	}
	if due.kind == beatTimer {
		due.armedAt = e.Now
	}
	e.queue.Move(ticket, e.Now.NextOnGrid(due.anchor, due.period))
}
