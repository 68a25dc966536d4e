package node

import (
	"slices"

	"kafkasandbox/engine/internal/sim"
)

// Latency is the model of how long messages take.
type Latency struct {
	// Hop is the one-way time of any message.
	Hop sim.Duration
	// PerRequest and BytesPerMicrosecond are what a message with records costs its sender, one after another.
	PerRequest          sim.Duration
	BytesPerMicrosecond int
}

// DefaultLatency is a gigabit network inside one data centre.
var DefaultLatency = Latency{Hop: 500 * sim.Microsecond, PerRequest: 50 * sim.Microsecond, BytesPerMicrosecond: 125}

// Link is the path between two addresses, in both directions. A is the lower address.
type Link struct{ A, B ID }

// Between names the link between two addresses.
func Between(a, b ID) Link { return Link{A: min(a, b), B: max(a, b)} }

// Fault is what is wrong with a link.
type Fault struct {
	Link
	Cut   bool
	Delay sim.Duration
}

// Network is the state of the wires.
type Network struct {
	Latency Latency
	Faults  []Fault
	// DropReplies lists the producers whose next produce response is lost.
	DropReplies []ID

	sendingUntil map[ID]sim.Time
	hungUp       []Link
	// held are the messages behind a cut. As with TCP, they arrive after it heals unless their call has given up.
	held []event
}

// carriesRecords is a message large enough for its size to matter.
type carriesRecords interface{ RecordBytes() int }

// longestHold is how long a message that wants no reply waits behind a cut, as a stand-in for its socket closing.
const longestHold = 30 * sim.Second

func newNetwork() Network {
	return Network{Latency: DefaultLatency, sendingUntil: map[ID]sim.Time{}}
}

func (n *Network) fault(link Link) Fault {
	for _, fault := range n.Faults {
		if fault.Link == link {
			return fault
		}
	}
	return Fault{Link: link}
}

// take removes an item from a list and reports whether it was there.
func take[T comparable](list *[]T, item T) bool {
	index := slices.Index(*list, item)
	if index >= 0 {
		*list = slices.Delete(*list, index, index+1)
	}
	return index >= 0
}

func (e *Env) transmit(message *event) {
	network := &e.Network
	message.armedAt = e.Now
	fault := network.fault(Between(message.from, message.to))
	if fault.Cut {
		e.idleness.verdict = busy
		network.held = append(network.held, *message)
		return
	}
	departure := max(e.Now, network.sendingUntil[message.from])
	if sized, ok := message.body.(carriesRecords); ok {
		if bytes := sized.RecordBytes(); bytes > 0 {
			departure = departure.Add(network.Latency.PerRequest + sim.Duration(bytes/network.Latency.BytesPerMicrosecond))
			network.sendingUntil[message.from] = departure
		}
	}
	e.queue.Push(departure.Add(network.Latency.Hop+fault.Delay), rank(message.to, uint32(message.from)&^(3<<30)), *message)
}

// Cut stops all traffic between two addresses.
func (e *Env) Cut(link Link) {
	fault := e.Network.fault(link)
	fault.Cut = true
	e.setFault(fault)
}

// Delay slows a link down in each direction.
func (e *Env) Delay(link Link, delay sim.Duration) {
	fault := e.Network.fault(link)
	fault.Delay = delay
	e.setFault(fault)
}

// HealLink mends one link.
func (e *Env) HealLink(link Link) { e.setFault(Fault{Link: link}) }

// Heal mends every link.
func (e *Env) Heal() {
	e.changed()
	e.Network.DropReplies = nil
	for _, fault := range slices.Clone(e.Network.Faults) {
		e.HealLink(fault.Link)
	}
}

// DropReply loses the next produce response to a producer, by breaking its connection at that moment.
func (e *Env) DropReply(producer ID) {
	e.changed()
	e.Network.DropReplies = append(e.Network.DropReplies, producer)
}

// setFault sends what is on the link again under the new conditions, so that no message overtakes another.
func (e *Env) setFault(fault Fault) {
	e.changed()
	e.dropAbandoned()
	network := &e.Network
	network.Faults = slices.DeleteFunc(network.Faults, func(old Fault) bool { return old.Link == fault.Link })
	if fault.Cut || fault.Delay > 0 {
		network.Faults = append(network.Faults, fault)
	}
	onLink := func(due *event) bool { return due.kind <= replyEvent && Between(due.from, due.to) == fault.Link }
	var again []event
	for _, ticket := range e.queue.Select(onLink) {
		again = append(again, *e.queue.Event(ticket))
		e.queue.Remove(ticket)
	}
	network.held = slices.DeleteFunc(network.held, func(message event) bool {
		if onLink(&message) {
			again = append(again, message)
		}
		return onLink(&message)
	})
	for i := range again {
		e.transmit(&again[i])
	}
}

func (e *Env) dropAbandoned() {
	e.Network.held = slices.DeleteFunc(e.Network.held, func(message event) bool {
		if message.call == 0 {
			return e.Now.Sub(message.armedAt) > longestHold
		}
		_, awaited := e.calls[message.call]
		return !awaited
	})
}
