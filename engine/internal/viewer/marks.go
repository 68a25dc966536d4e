package viewer

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// marksIn finds where each group, and each consumer without one, stands in the partitions of a topic.
func marksIn(w *world.World, topic string) map[int32][]view.Mark {
	marks := map[int32][]view.Mark{}
	add := func(name string, description *group.Description, consumers []*world.Client) {
		for partition, mark := range marksOf(topic, description, consumers) {
			mark.Group = name
			marks[partition] = append(marks[partition], mark)
		}
	}
	consumers := consumersByGroup(w)
	for _, name := range shownGroups(w, consumers) {
		add(name, describe(w, name), consumers[name])
	}
	for _, loner := range consumers[""] {
		add("", &group.Description{}, []*world.Client{loner})
	}
	return marks
}

func marksOf(topic string, description *group.Description, consumers []*world.Client) map[int32]view.Mark {
	marks := map[int32]view.Mark{}
	at := func(partition int32) view.Mark {
		return cmp.Or(marks[partition], view.Mark{Committed: view.None, Position: view.None})
	}
	for _, client := range consumers {
		process := client.Consumer()
		for _, tp := range assigned(client, description) {
			// A consumer that was evicted may not know it yet. The partition is then its successor's.
			if mark := at(tp.Partition); tp.Topic == topic && (mark.Consumer == "" || memberIndex(description, client) >= 0) {
				mark.Consumer, mark.Position = nameOf(client), view.None
				// A crashed member keeps its position until it is evicted, which shows what its successor will repeat.
				if position, known := process.Position(tp); known {
					mark.Position = position
				}
				marks[tp.Partition] = mark
			}
		}
	}
	for _, commit := range description.Committed {
		if tp := commit.Partition; tp.Topic == topic {
			mark := at(tp.Partition)
			mark.Committed = commit.Offset
			marks[tp.Partition] = mark
		}
	}
	return marks
}

// assigned is what a consumer reads or, once it is dead, what its group still leaves to it.
func assigned(client *world.Client, description *group.Description) []protocol.TopicPartition {
	if process := client.Consumer(); process.Running() {
		return process.Assigned()
	}
	if index := memberIndex(description, client); index >= 0 {
		return description.Members[index].Assignment
	}
	return nil
}

// memberIndex is -1 for a consumer that is not in the group.
func memberIndex(description *group.Description, client *world.Client) int {
	id := client.Consumer().MemberID()
	return slices.IndexFunc(description.Members, func(member protocol.MemberDescription) bool { return member.MemberID == id })
}
