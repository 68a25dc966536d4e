package node

import "kafkasandbox/engine/internal/sim"

// Turn counts the steps that code has taken at one instant.
type Turn struct {
	at    sim.Time
	steps int
}

// Steps is how many have been taken at this instant.
func (t *Turn) Steps(now sim.Time) int {
	if t.at != now {
		return 0
	}
	return t.steps
}

// Add counts more.
func (t *Turn) Add(now sim.Time, steps int) { *t = Turn{at: now, steps: t.Steps(now) + steps} }

// Toil says that the present event has cost as much as so many more, as one that runs a learner's code does. It
// only makes the clock hand control back sooner.
func (e *Env) Toil(events int) { e.toil += events }

// TakeToil returns the cost that has been noted since it was last called.
func (e *Env) TakeToil() int {
	events := e.toil
	e.toil = 0
	return events
}
