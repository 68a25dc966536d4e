package node

import (
	"slices"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

type ping struct {
	sim.Frozen
	number int
}

// peer answers pings, expires a caller that stops sending them, and can send them as a heartbeat.
type peer struct {
	received  []int
	errors    []protocol.Error
	expiredAt sim.Time
}

var heartbeat, session = Timer{Kind: "heartbeat"}, Timer{Kind: "session"}

func (p *peer) OnRequest(ctx Context, request Request) {
	if body, _ := request.Body.(*ping); body.number > 0 {
		p.received = append(p.received, body.number)
	} else {
		ctx.Idle()
		ctx.After(session, 45*sim.Second)
	}
	ctx.Respond(request.Caller, &ping{})
}

func (p *peer) OnReply(ctx Context, reply Reply) {
	if reply.Error == protocol.None {
		ctx.Idle()
	} else {
		p.errors = append(p.errors, reply.Error)
	}
}

func (p *peer) OnTimer(ctx Context, timer Timer) {
	if timer == session {
		p.expiredAt = ctx.Now
		return
	}
	ctx.Idle()
	ctx.Call(server, &ping{}, 30*sim.Second)
}

func (p *peer) QuietUntil(Context, int64) sim.Time { return sim.Never }

const server, caller ID = 1, FirstClient

type pair struct {
	env    *Env
	peers  map[ID]*peer
	events int `sim:"transient"`
}

func newPair() *pair {
	return &pair{env: NewEnv(1, 0), peers: map[ID]*peer{server: {}, caller: {}}}
}

func (p *pair) Running(id ID) Actor {
	if found := p.peers[id]; found != nil {
		return found
	}
	return nil
}

func (p *pair) run(length sim.Duration, skipping bool) {
	until := p.env.Now.Add(length)
	for ; ; p.events++ {
		if skipping && p.env.MaySkip(until) {
			p.env.Skip(until)
		}
		if p.env.NextEvent() > until {
			p.env.Now = until
			return
		}
		p.env.Dispatch(p)
	}
}

func TestSkippingIsExactAndKeepsRealDeadlines(t *testing.T) {
	story := func(skipping bool) *pair {
		p := newPair()
		p.env.As(caller).Beat(heartbeat, 3*sim.Second)
		p.run(sim.Day+sim.Second, skipping)
		p.env.Kill(caller)
		p.run(sim.Hour, skipping)
		return p
	}
	skipped, simulated := story(true), story(false)
	if sim.Digest(skipped) != sim.Digest(simulated) {
		t.Error("skipping changed the world")
	}
	if want := sim.Time(sim.Day + DefaultLatency.Hop + 45*sim.Second); skipped.peers[server].expiredAt != want {
		t.Errorf("expired at %d, want 45 s after the last heartbeat, %d", skipped.peers[server].expiredAt, want)
	}
	if skipped.events > 100 {
		t.Errorf("an idle day took %d events", skipped.events)
	}
}

func TestACutHoldsMessagesInOrderUntilTheirCallGivesUp(t *testing.T) {
	p := newPair()
	p.env.As(caller).Call(server, &ping{number: 1}, sim.Second)
	p.env.Cut(Between(caller, server))
	p.run(2*sim.Second, true)
	p.env.As(caller).Call(server, &ping{number: 2}, sim.Minute)
	p.env.As(caller).Call(server, &ping{number: 3}, sim.Minute)
	p.run(sim.Second, true)
	p.env.Heal()
	p.run(sim.Second, true)
	if got := p.peers[server].received; !slices.Equal(got, []int{2, 3}) {
		t.Errorf("received %v, want 2 and 3", got)
	}
	if got := p.peers[caller].errors; !slices.Equal(got, []protocol.Error{protocol.RequestTimedOut}) {
		t.Errorf("got errors %v, want one timeout", got)
	}
}

func TestADeadServerBreaksEachCallOnce(t *testing.T) {
	p := newPair()
	p.env.As(caller).Call(server, &ping{number: 1}, sim.Minute)
	p.env.Kill(server)
	delete(p.peers, server)
	p.env.As(caller).Call(server, &ping{number: 2}, sim.Minute)
	p.env.As(caller).Write(server, &ping{number: 3}, sim.Minute)
	p.run(sim.Hour, true)
	if got := p.peers[caller].errors; !slices.Equal(got, slices.Repeat([]protocol.Error{protocol.NetworkException}, 3)) {
		t.Errorf("got errors %v, want three broken connections", got)
	}
}
