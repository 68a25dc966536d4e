package node

// Toil says that the present event has cost as much as so many more, as one that runs a learner's code does. It
// only makes the clock hand control back sooner.
func (e *Env) Toil(events int) { e.toil += events }

// TakeToil returns the cost that has been noted since it was last called.
func (e *Env) TakeToil() int {
	events := e.toil
	e.toil = 0
	return events
}
