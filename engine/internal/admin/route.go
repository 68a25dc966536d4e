package admin

import (
	"slices"

	"kafkasandbox/engine/internal/client"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// sendRound sends what is still open of the current call to wherever the metadata says it belongs.
func (c *Client) sendRound(ctx node.Context) {
	c.attempt.unfinished = false
	switch request := c.queue[0].Request.(type) {
	case *protocol.ListOffsetsRequest:
		shares := byLeader(c, request.Partitions, func(q protocol.OffsetQuery) protocol.TopicPartition { return q.Partition })
		for _, leader := range sim.Keys(shares) {
			c.send(ctx, c.metadata.Address(leader), &protocol.ListOffsetsRequest{Partitions: shares[leader]})
		}
	case *protocol.DeleteRecordsRequest:
		shares := byLeader(c, request.Partitions, func(d protocol.RecordsToDelete) protocol.TopicPartition { return d.Partition })
		for _, leader := range sim.Keys(shares) {
			c.send(ctx, c.metadata.Address(leader), &protocol.DeleteRecordsRequest{Timeout: request.Timeout, Partitions: shares[leader]})
		}
	case *protocol.ListGroupsRequest:
		c.attempt.responses = nil
		brokers := LiveBrokers(c.metadata.Image)
		c.attempt.unfinished = len(brokers) == 0
		for _, broker := range brokers {
			c.send(ctx, c.metadata.Address(broker), request)
		}
	case *protocol.DescribeConfigsRequest:
		switch {
		case request.Broker == protocol.NoBroker:
			c.send(ctx, c.anyBroker(), request)
		case slices.Contains(LiveBrokers(c.metadata.Image), request.Broker):
			c.send(ctx, c.metadata.Address(request.Broker), request)
		default:
			c.attempt.unfinished = true
		}
	default:
		if group, isForGroup := groupOf(request); isForGroup {
			c.send(ctx, c.anyBroker(), &protocol.FindCoordinatorRequest{Kind: protocol.GroupCoordinator, Key: group})
		} else {
			c.send(ctx, c.anyBroker(), request)
		}
	}
	if len(c.attempt.awaited) == 0 {
		c.endRound(ctx)
	}
}

func (c *Client) send(ctx node.Context, to node.ID, request protocol.Message) {
	c.attempt.awaited = append(c.attempt.awaited, ctx.Call(to, request, c.settings.RequestTimeout))
}

// LiveBrokers lists the brokers that metadata names to a client.
func LiveBrokers(image *protocol.Image) []int32 {
	var live []int32
	for _, broker := range image.Brokers {
		if !broker.Fenced {
			live = append(live, broker.ID)
		}
	}
	return live
}

// anyBroker is an advertised address: the bootstrap address serves only for metadata, which is why a wrong
// advertised.listeners lets a tool connect and then time out.
func (c *Client) anyBroker() node.ID {
	brokers := LiveBrokers(c.metadata.Image)
	if len(brokers) == 0 {
		return node.Nowhere
	}
	return c.metadata.Address(brokers[c.turn%len(brokers)])
}

// byLeader deals out the items whose partition is not settled. One without a leader waits for a later round.
func byLeader[T any](c *Client, items []T, partitionOf func(T) protocol.TopicPartition) map[int32][]T {
	shares := map[int32][]T{}
	for _, item := range items {
		partition := partitionOf(item)
		switch leader := c.metadata.Image.Leader(partition); {
		case c.attempt.settled[partition]:
		case leader == protocol.NoBroker:
			c.attempt.unfinished = true
		default:
			shares[leader] = append(shares[leader], item)
		}
	}
	return shares
}

func groupOf(request protocol.Message) (group string, isForGroup bool) {
	switch request := request.(type) {
	case *protocol.DescribeGroupRequest:
		return request.Group, true
	case *protocol.DeleteGroupRequest:
		return request.Group, true
	case *protocol.OffsetFetchRequest:
		return request.Group, true
	case *protocol.OffsetCommitRequest:
		return request.Group, true
	case *protocol.OffsetDeleteRequest:
		return request.Group, true
	default:
		return "", false
	}
}

func (c *Client) receive(ctx node.Context, reply node.Reply) {
	attempt := &c.attempt
	attempt.awaited = slices.DeleteFunc(attempt.awaited, func(call node.CallID) bool { return call == reply.Call })
	found, isCoordinator := reply.Response.(*protocol.FindCoordinatorResponse)
	switch {
	case reply.Error != protocol.None || errorOf(reply.Response).Retriable():
		attempt.unfinished = true
	case isCoordinator:
		coordinator := found.Broker
		attempt.coordinator = &coordinator
		c.send(ctx, client.Address(&coordinator), c.queue[0].Request)
	default:
		attempt.responses = append(attempt.responses, reply.Response)
		attempt.settle(reply)
	}
	if len(attempt.awaited) == 0 {
		c.endRound(ctx)
	}
}

// errorOf is the error of a response as a whole.
func errorOf(response protocol.Message) protocol.Error {
	switch response := response.(type) {
	case *protocol.FindCoordinatorResponse:
		return response.Error
	case *protocol.DescribeGroupResponse:
		return response.Error
	case *protocol.GroupResponse:
		return response.Error
	case *protocol.OffsetFetchResponse:
		return response.Error
	case *protocol.OffsetChangeResponse:
		return response.Error
	default:
		return protocol.None
	}
}

// settle notes the partitions that a leader has answered for good.
func (a *attempt) settle(reply node.Reply) {
	note := func(partition protocol.TopicPartition, err protocol.Error) {
		a.settled[partition] = !err.Retriable()
		a.unfinished = a.unfinished || err.Retriable()
	}
	switch response := reply.Response.(type) {
	case *protocol.OffsetsResponse:
		for _, found := range response.Partitions {
			note(found.Partition, found.Error)
		}
	case *protocol.AdminResponse:
		if _, fromLeader := reply.Request.(*protocol.DeleteRecordsRequest); fromLeader {
			for _, result := range response.Results {
				note(protocol.TopicPartition{Topic: result.Topic, Partition: result.Partition}, result.Error)
			}
		}
	}
}
