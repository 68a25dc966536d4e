package node

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/database"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Env is everything that actors share.
type Env struct {
	Now  sim.Time
	Seed uint64
	// Bootstrap lists the brokers that a client's bootstrap.servers reaches, running or not.
	Bootstrap []int32
	Facts     fact.Log
	Observer  observer.Observer
	Databases database.Set
	// Handlers counts the steps of all consumers' code.
	Handlers Turn
	Network  Network
	// ProducerIDs counts the ids given out. It stands in for the blocks that brokers reserve at the controller.
	ProducerIDs int64

	queue    sim.Queue[event]
	lastCall CallID
	timers   map[ownedTimer]sim.Ticket `sim:"transient"`
	calls    map[CallID]sim.Ticket     `sim:"transient"`
	idleness idleness
	buffers  buffers
	toil     int `sim:"transient"`
}

type eventKind uint8

const (
	requestEvent eventKind = iota
	replyEvent
	writtenEvent
	// pendingCall is due when the call times out. It is where the request waits for its reply.
	pendingCall
	oneShotTimer
	beatTimer
	checkTimer
)

type event struct {
	kind     eventKind
	to, from ID
	call     CallID
	body     protocol.Message
	timer    Timer
	anchor   sim.Time
	period   sim.Duration
	armedAt  sim.Time
}

// NewEnv starts a clock.
func NewEnv(seed uint64, now sim.Time) *Env {
	return &Env{
		Now: now, Seed: seed, Network: newNetwork(),
		timers: map[ownedTimer]sim.Ticket{}, calls: map[CallID]sim.Ticket{},
		idleness: idleness{lastChange: now},
	}
}

// Context is an actor's handle on the Env while it runs. It is never stored.
type Context struct {
	*Env
	Self ID
}

// As lets a command act on behalf of an actor, which counts as a change.
func (e *Env) As(self ID) Context {
	e.changed()
	return Context{Env: e, Self: self}
}

// Peek is a Context for reading only, such as a view asking when a timer is due.
func (e *Env) Peek(self ID) Context { return Context{Env: e, Self: self} }

// NextEvent is when the next event is due, or sim.Never.
func (e *Env) NextEvent() sim.Time { return e.queue.Next() }

// Actors finds the running actor at an address, or nil.
type Actors interface{ Running(id ID) Actor }

// Dispatch moves the clock to the next event and delivers it. It reports whether anything lasting changed.
func (e *Env) Dispatch(actors Actors) (changed bool) {
	ticket := e.queue.First()
	e.Now = e.queue.At(ticket)
	due := *e.queue.Event(ticket)
	e.idleness.verdict = undeclared
	ctx := Context{Env: e, Self: due.to}
	switch due.kind {
	case requestEvent:
		e.queue.Remove(ticket)
		ctx.receiveRequest(&due, actors.Running(due.to))
	case replyEvent:
		e.queue.Remove(ticket)
		ctx.receiveReply(&due, actors.Running(due.to), due.body == nil)
	case writtenEvent:
		e.queue.Remove(ticket)
		refused := actors.Running(due.from) == nil && !e.Network.fault(Between(due.from, due.to)).Cut
		ctx.receiveReply(&due, actors.Running(due.to), refused)
	case pendingCall:
		ctx.timeOut(&due, actors.Running(due.to))
	default:
		e.rearm(ticket)
		actors.Running(due.to).OnTimer(ctx, due.timer)
	}
	if e.idleness.verdict == idle {
		return false
	}
	e.changed()
	return true
}

// Kill ends a process: its timers and calls vanish, with what it has sent into a cut, and those who wait for it see
// their connection break.
func (e *Env) Kill(id ID) {
	e.buffers.release(id)
	e.changed()
	for _, ticket := range e.queue.Select(func(due *event) bool { return due.to == id && due.kind >= pendingCall }) {
		e.discard(ticket)
	}
	e.Network.held = slices.DeleteFunc(e.Network.held, func(held event) bool { return held.from == id })
	e.breakCalls(func(pending *event) bool { return pending.from == id })
}

func (e *Env) discard(ticket sim.Ticket) {
	if due := e.queue.Event(ticket); due.kind == pendingCall {
		delete(e.calls, due.call)
	} else if due.kind > pendingCall {
		delete(e.timers, ownedTimer{due.to, due.timer})
	}
	e.queue.Remove(ticket)
}

// Report records a fact.
func (c Context) Report(f fact.Fact) {
	c.Busy()
	f.At = int64(c.Now)
	c.Facts.Add(&f)
}

// Fly records a batch on its way, for the page to animate.
func (c Context) Fly(flight fact.Flight) {
	c.Busy()
	flight.At = int64(c.Now)
	c.Facts.Flights.Add(&flight, fact.KeptFlights)
}

// Random depends only on the seed, the actor, the time, the purpose and the key.
func (c Context) Random(purpose string, key int64) uint64 {
	return sim.Draw(c.Seed, purpose, int64(c.Self), int64(c.Now), key)
}

// Choose is a random number from 0 to n-1.
func (c Context) Choose(n int, purpose string, key int64) int {
	return int(c.Random(purpose, key) % uint64(n))
}
