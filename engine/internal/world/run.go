package world

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/sim"
)

// Stop is why Run returned.
type Stop uint8

// The reasons.
const (
	// Reached means that the clock stands at the time asked for.
	Reached Stop = iota
	// Changed means that something lasting happened at this instant, so conditions are worth looking at again.
	Changed
	// OutOfBudget means that there is more to do before the time asked for.
	OutOfBudget
)

// Run runs events until one instant changes something, the clock reaches until, or the budget of events is spent.
// It always finishes an instant, so the world at a given time does not depend on where runs stopped. The error is
// a limit of the sandbox that has been passed; the clock then does not move.
func (w *World) Run(until sim.Time, budget *int) (Stop, error) {
	env := w.Env
	if until > LastMoment && env.Now >= LastMoment {
		return Reached, errPastLastMoment()
	}
	if err := w.checkStorage(); err != nil {
		return Reached, err
	}
	goal := min(until, LastMoment)
	for {
		if !w.NoSkipping && env.MaySkip(goal) {
			env.Skip(min(goal, w.quietUntil()))
		}
		if env.NextEvent() > goal {
			env.Now = max(env.Now, goal)
			if w.sampleUpTo(env.Now); goal < until {
				return Reached, errPastLastMoment()
			}
			return Reached, nil
		}
		if *budget <= 0 && env.Settled() {
			return OutOfBudget, nil
		}
		w.sampleUpTo(env.NextEvent())
		changed := false
		for instant := env.NextEvent(); env.NextEvent() == instant; *budget-- {
			changed = env.Dispatch(w) || changed
			*budget -= env.TakeToil()
		}
		if changed {
			return Changed, nil
		}
	}
}

// quietUntil is the first moment at which any periodic check could find something to do.
func (w *World) quietUntil() sim.Time {
	version := w.Image().Version
	until := w.Controller.QuietUntil(w.Env.Peek(node.Controller), version)
	for _, each := range w.Brokers {
		if each.Running() {
			until = min(until, each.QuietUntil(w.Env.Peek(node.Broker(each.ID)), version))
		}
	}
	for _, each := range w.Clients {
		if each.Process.Running() {
			until = min(until, each.Process.QuietUntil(w.Env.Peek(each.Address), version))
		}
	}
	return until
}
