package broker

import (
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
)

// forward passes an admin request to the controller.
func (b *Broker) forward(ctx node.Context, caller node.Caller, request protocol.ControllerRequest) {
	b.forwarded[ctx.Call(node.Controller, request, controllerTimeout)] = caller
}

// onForwardedReply applies the outcome before passing it on, so the client's next question here sees it. If the
// controller was silent, the client's connection breaks.
func (b *Broker) onForwardedReply(ctx node.Context, reply node.Reply) {
	if response, answered := reply.Response.(*protocol.AdminResponse); answered {
		b.applyImage(ctx, response.Image)
	}
	ctx.Respond(b.forwarded[reply.Call], reply.Response)
	delete(b.forwarded, reply.Call)
}

func (b *Broker) describeConfigs(request *protocol.DescribeConfigsRequest) *protocol.DescribeConfigsResponse {
	response := &protocol.DescribeConfigsResponse{Broker: b.ID, Static: b.config.Overrides.Configs(), Dynamic: b.image.BrokerConfigs}
	for _, name := range request.Topics {
		described := protocol.TopicConfigs{Topic: name}
		if topic := b.image.Topic(name); topic != nil {
			described.Configs = topic.Configs
		} else if described.Error = protocol.UnknownTopicOrPartition; protocol.TopicNameProblem(name) != "" {
			described.Error = protocol.InvalidTopic
		}
		response.Topics = append(response.Topics, described)
	}
	return response
}
