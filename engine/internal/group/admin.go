package group

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

func (c *Coordinator) list() *protocol.ListGroupsResponse {
	response := &protocol.ListGroupsResponse{}
	for _, name := range c.Names() {
		response.Groups = append(response.Groups, c.groups[name].listing())
	}
	return response
}

func (t *turn) describe(caller node.Caller) protocol.Error {
	g := t.group
	if g == nil {
		return protocol.GroupIDNotFound
	}
	description := g.description()
	if g.isClassic() && g.phase != protocol.GroupStable {
		description.Assignor = ""
		for i := range description.Members {
			description.Members[i].Assignment = nil
		}
	}
	if !g.isClassic() && description.Assignor == "" {
		description.Assignor = t.host.Settings().GroupConsumerAssignors[0].String()
	}
	t.reply(caller, &protocol.DescribeGroupResponse{GroupDescription: description})
	return protocol.None
}

func (t *turn) deleteGroup(caller node.Caller) protocol.Error {
	g := t.group
	if g == nil {
		return protocol.GroupIDNotFound
	}
	if g.state() != protocol.GroupEmpty {
		return protocol.NonEmptyGroup
	}
	if err := t.erase(); err != protocol.None {
		return err
	}
	t.Report(fact.Fact{Kind: fact.GroupDeleted, Group: g.name})
	t.reply(caller, &protocol.GroupResponse{})
	return protocol.None
}

// erase removes an empty group from the log and from memory.
func (t *turn) erase() protocol.Error {
	g := t.group
	t.write(groupKey(g.name), record.Null)
	if err := t.removeOffsets(protocol.SortedPartitions(g.offsets)); err != protocol.None {
		return err
	}
	t.forget()
	return protocol.None
}

// forget drops the group from memory, and tells those who wait for it to look elsewhere.
func (t *turn) forget() {
	g := t.group
	for _, m := range slices.Concat(g.members, g.candidates) {
		t.refuseHeld(m, protocol.NotCoordinator)
		t.cancelTimers(m)
	}
	t.Cancel(g.phaseTimer())
	delete(t.coordinator.groups, g.name)
	t.group = nil
}

func (t *turn) deleteOffsets(caller node.Caller, request *protocol.OffsetDeleteRequest) protocol.Error {
	if t.group == nil {
		return protocol.GroupIDNotFound
	}
	response, subscribed := &protocol.OffsetChangeResponse{}, t.group.subscribedTopics()
	var doomed []protocol.TopicPartition
	for _, tp := range request.Partitions {
		switch _, committed := t.group.offsets[tp]; {
		case t.host.Image().Partition(tp) == nil:
			response.Refused = append(response.Refused, protocol.PartitionError{Partition: tp, Error: protocol.UnknownTopicOrPartition})
		case slices.Contains(subscribed, tp.Topic):
			response.Refused = append(response.Refused, protocol.PartitionError{Partition: tp, Error: protocol.GroupSubscribedToTopic})
		case committed:
			doomed = append(doomed, tp)
		}
	}
	if err := t.removeOffsets(doomed); err != protocol.None {
		return err
	}
	t.reply(caller, response)
	return protocol.None
}
