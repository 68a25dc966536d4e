package client

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Metadata is what one client believes about the cluster. Set the exported settings, then call Start.
type Metadata struct {
	// Owner tells apart the timers of two clients in one process.
	Owner           string
	Topics          []string
	AllowAutoCreate bool
	MaxAge          sim.Duration
	RequestTimeout  sim.Duration
	Backoff         Backoff

	// Image is nil until the first response.
	Image *protocol.Image
	// Missing explains the Topics that the image lacks.
	Missing []protocol.TopicError

	preferred int32
	call      node.CallID
	// periodic is set while the call is the one for metadata.max.age.ms, which is no loop and must not be skipped.
	periodic   bool
	answeredAt sim.Time `sim:"transient"`
}

// Outcome says what an event meant to a part of a client.
type Outcome uint8

// The outcomes.
const (
	// NotMine leaves the event to the actor.
	NotMine Outcome = iota
	// Handled needs nothing more.
	Handled
	// NoNews ends a try that changed nothing. The event is already marked idle. An actor that still lacks what
	// it needs asks again within this event, and the next try then comes after a pause.
	NoNews
	// News means that there is something new to act on.
	News
)

func (m *Metadata) maxAgeTimer() node.Timer {
	return node.Timer{Kind: "metadata.max.age", Name: m.Owner}
}
func (m *Metadata) retryTimer() node.Timer { return node.Timer{Kind: "metadata.retry", Name: m.Owner} }

// Start asks for metadata now and every MaxAge, if that is not 0.
func (m *Metadata) Start(ctx node.Context) {
	m.preferred = ctx.Bootstrap[ctx.Choose(len(ctx.Bootstrap), "bootstrap", 0)]
	m.send(ctx)
}

// Refresh asks for fresh metadata, unless that is under way.
func (m *Metadata) Refresh(ctx node.Context) {
	switch {
	case m.call != 0 || ctx.Due(m.retryTimer()) != sim.Never:
	case m.answeredAt == ctx.Now:
		m.Backoff.Schedule(ctx, m.retryTimer())
	default:
		m.Backoff.Reset()
		m.send(ctx)
	}
}

func (m *Metadata) send(ctx node.Context) {
	m.call = m.AskAny(ctx, &protocol.MetadataRequest{Topics: slices.Clone(m.Topics), AllowAutoCreate: m.AllowAutoCreate})
}

// OnTimer takes the metadata's own timers.
func (m *Metadata) OnTimer(ctx node.Context, timer node.Timer) Outcome {
	if timer != m.maxAgeTimer() && timer != m.retryTimer() {
		return NotMine
	}
	ctx.Idle()
	// A retry loop is not disturbed by the periodic refresh, which skipping may pass over.
	if m.call == 0 && ctx.Due(m.retryTimer()) == sim.Never {
		m.send(ctx)
		m.periodic = timer == m.maxAgeTimer()
	}
	return Handled
}

// OnReply takes metadata responses, and learns from any reply which broker has gone silent.
func (m *Metadata) OnReply(ctx node.Context, reply node.Reply) Outcome {
	if reply.Error == protocol.RequestTimedOut && reply.From == node.Broker(m.preferred) {
		m.preferred = brokerAfter(ctx, m.preferred)
	}
	if reply.Call != m.call {
		return NotMine
	}
	ctx.Idle()
	if m.call = m.TryNext(ctx, reply); m.call != 0 {
		return Handled
	}
	m.answeredAt, m.periodic = ctx.Now, false
	response, answered := reply.Response.(*protocol.MetadataResponse)
	if !answered || !m.isNews(response) {
		return NoNews
	}
	ctx.Busy()
	m.Image, m.Missing = response.Image, response.Missing
	m.Backoff.Reset()
	if m.MaxAge > 0 {
		ctx.Check(m.maxAgeTimer(), m.MaxAge, m.MaxAge)
	}
	return News
}

func (m *Metadata) isNews(response *protocol.MetadataResponse) bool {
	if m.Image == nil || response.Image.Version > m.Image.Version {
		return true
	}
	return response.Image.Version == m.Image.Version && !slices.Equal(response.Missing, m.Missing)
}

// QuietUntil is the next refresh, unless that is sure to bring nothing.
func (m *Metadata) QuietUntil(ctx node.Context, metadataVersion int64) sim.Time {
	if m.periodic {
		return ctx.Now
	}
	if m.Image != nil && m.Image.Version == metadataVersion && len(ctx.Network.Faults) == 0 {
		return sim.Never
	}
	return ctx.Due(m.maxAgeTimer())
}

// TopicError says why the metadata lacks a topic, if the last response did.
func (m *Metadata) TopicError(topic string) protocol.Error {
	for _, missing := range m.Missing {
		if missing.Topic == topic {
			return missing.Error
		}
	}
	return protocol.None
}
