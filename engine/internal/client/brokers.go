package client

import (
	"slices"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// Address is where a connection to a broker ends up: the client dials what the broker advertises.
func Address(broker *protocol.BrokerImage) node.ID {
	if broker == nil || broker.Unreachable {
		return node.Nowhere
	}
	return node.Broker(broker.ID)
}

// Address is where a connection to this broker ends up.
func (m *Metadata) Address(broker int32) node.ID { return Address(m.Image.Broker(broker)) }

// AskAny sends a request that any broker can answer, by way of bootstrap.servers. Pass its reply to TryNext.
func (m *Metadata) AskAny(ctx node.Context, request protocol.Message) node.CallID {
	return ctx.Call(node.Broker(m.preferred), request, m.RequestTimeout)
}

// TryNext passes a refused AskAny on to the next broker and returns that call. It returns 0 when the reply is
// final: an answer, a timeout, or a refusal by the last broker.
func (m *Metadata) TryNext(ctx node.Context, reply node.Reply) node.CallID {
	from := int32(reply.From)
	if reply.Error == protocol.None && from != m.preferred {
		m.preferred = from
		ctx.Busy()
	}
	next := brokerAfter(ctx, from)
	if reply.Error != protocol.NetworkException || next == m.preferred {
		return 0
	}
	return ctx.Call(node.Broker(next), reply.Request, m.RequestTimeout)
}

func brokerAfter(ctx node.Context, broker int32) int32 {
	return ctx.Bootstrap[(slices.Index(ctx.Bootstrap, broker)+1)%len(ctx.Bootstrap)]
}
