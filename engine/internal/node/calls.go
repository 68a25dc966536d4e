package node

import (
	"reflect"
	"slices"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Call sends a request. The actor's OnReply gets the response, a broken connection or a timeout.
func (c Context) Call(to ID, request protocol.Message, timeout sim.Duration) CallID {
	id := c.await(to, request, timeout)
	c.transmit(&event{kind: requestEvent, to: to, from: c.Self, call: id, body: request})
	return id
}

// Write sends a request that gets no response, as acks=0 does. OnReply still says how the socket took it: with
// neither a response nor an error once it has left, or with NetworkException if no process listens there. Behind a
// cut it leaves all the same.
func (c Context) Write(to ID, request protocol.Message, timeout sim.Duration) CallID {
	id := c.await(to, request, timeout)
	if take(&c.Network.hungUp, Between(c.Self, to)) {
		c.transmit(&event{kind: replyEvent, to: c.Self, from: to, call: id})
		return id
	}
	c.Send(to, request)
	left := max(c.Now+1, c.Network.sendingUntil[c.Self])
	c.queue.Push(left, rank(c.Self, 0), event{kind: writtenEvent, to: c.Self, from: to, call: id, armedAt: c.Now})
	return id
}

// HangUp closes a client's connection, which is all that a broker can do about a Write that failed. The client
// finds out at its next Write.
func (c Context) HangUp(client ID) {
	if link := Between(c.Self, client); !slices.Contains(c.Network.hungUp, link) {
		c.Network.hungUp = append(c.Network.hungUp, link)
	}
}

func (c Context) await(to ID, request protocol.Message, timeout sim.Duration) CallID {
	// Ids follow the clock rather than a count, so they do not remember how many idle calls were simulated.
	c.lastCall = max(c.lastCall+1, CallID(c.Now)<<8)
	id := c.lastCall
	c.calls[id] = c.queue.Push(c.Now.Add(max(timeout, 1)), rank(c.Self, 1<<30),
		event{kind: pendingCall, to: c.Self, from: to, call: id, body: request, armedAt: c.Now})
	return id
}

// Send sends a message that gets no reply.
func (c Context) Send(to ID, message protocol.Message) {
	c.transmit(&event{kind: requestEvent, to: to, from: c.Self, body: message})
}

// Respond answers a request. It does nothing if the sender wanted no reply.
func (c Context) Respond(caller Caller, response protocol.Message) {
	if caller.Call == 0 {
		return
	}
	if _, isProduce := response.(*protocol.ProduceResponse); isProduce && take(&c.Network.DropReplies, caller.From) {
		c.Busy()
		c.breakConnection(caller.From, c.Self, reflect.TypeFor[*protocol.ProduceRequest]())
		return
	}
	c.transmit(&event{kind: replyEvent, to: caller.From, from: c.Self, call: caller.Call, body: response})
}

// Forget gives up a call: no reply will be delivered.
func (c Context) Forget(id CallID) {
	if ticket, found := c.calls[id]; found {
		c.discard(ticket)
	}
}

// Withdraw fails a call whose request is still behind a cut, so that healing will not deliver it.
func (c Context) Withdraw(id CallID) {
	if slices.ContainsFunc(c.Network.held, func(held event) bool { return held.call == id && held.kind == requestEvent }) {
		c.Network.held = slices.DeleteFunc(c.Network.held, func(held event) bool { return held.call == id })
		c.queue.Push(c.Now+1, rank(c.Self, 0), event{kind: replyEvent, to: c.Self, from: c.queue.Event(c.calls[id]).from, call: id})
	}
}

func (c Context) receiveRequest(due *event, actor Actor) {
	if server, listening := actor.(Server); listening {
		server.OnRequest(c, Request{Caller: Caller{From: due.from, Call: due.call}, Body: due.body})
		return
	}
	c.Idle()
	if due.call != 0 {
		c.transmit(&event{kind: replyEvent, to: due.from, from: due.to, call: due.call})
	}
}

func (c Context) receiveReply(due *event, actor Actor, failed bool) {
	ticket, awaited := c.calls[due.call]
	if !awaited {
		c.Idle()
		return
	}
	reply := Reply{Call: due.call, From: due.from, Request: c.queue.Event(ticket).body, Response: due.body}
	if failed {
		reply.Error = protocol.NetworkException
	}
	c.discard(ticket)
	actor.OnReply(c, reply)
}

func (c Context) timeOut(due *event, actor Actor) {
	c.Busy()
	c.Forget(due.call)
	c.breakConnection(c.Self, due.from, reflect.TypeOf(due.body))
	actor.OnReply(c, Reply{Call: due.call, From: due.from, Request: due.body, Error: protocol.RequestTimedOut})
}

// breakConnection fails a client's other calls of one kind to a server, as closing their socket would. Without
// it a later request could succeed on a connection that has lost an earlier one.
func (e *Env) breakConnection(client, server ID, request reflect.Type) {
	e.breakCalls(func(pending *event) bool {
		return pending.to == client && pending.from == server && reflect.TypeOf(pending.body) == request
	})
}

func (e *Env) breakCalls(matches func(pending *event) bool) {
	for _, ticket := range e.queue.Select(func(due *event) bool { return due.kind == pendingCall && matches(due) }) {
		pending := *e.queue.Event(ticket)
		e.transmit(&event{kind: replyEvent, to: pending.to, from: pending.from, call: pending.call})
	}
	e.dropAbandoned()
}
