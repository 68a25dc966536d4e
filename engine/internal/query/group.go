package query

import (
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/world"
)

var groupStates = []string{"Empty", "PreparingRebalance", "CompletingRebalance", "Assigning", "Reconciling", "Stable", "Dead"}

var groupSubject = subject{word: "group", placeholder: "G", names: Groups, find: FindGroup, fields: append([]field{
	{word: "state", help: "help.group.state", choices: groupStates, read: ofGroup(func(d *group.Description) Value { return word(string(d.State)) })},
	{word: "members", help: "help.group.members", read: countMembers(func(*protocol.MemberDescription) bool { return true })},
	{word: "generation", help: "help.group.generation", read: ofGroup(func(d *group.Description) Value { return number(d.Generation) })},
	{word: "coordinator", help: "help.group.coordinator", read: coordinatorID},
	{word: "idle", help: "help.group.idle", read: countMembers(func(m *protocol.MemberDescription) bool { return len(m.Assignment) == 0 })},
	{word: "lag", help: "help.group.lag", read: func(a *asked) Value { return numberIf(Lag(a.World, a.name)) }},
	{word: "committed", help: "help.group.committed", argument: command.Partitions, read: committed},
	{word: "processed", help: "help.group.processed", read: func(a *asked) Value { return number(a.score().Processed) }},
	{word: "distinct", help: "help.group.distinct", read: func(a *asked) Value { return number(a.score().Distinct) }},
	{word: "duplicates", help: "help.group.duplicates", read: func(a *asked) Value { return number(a.score().Duplicates()) }},
	{word: "missed", help: "help.group.missed", read: func(a *asked) Value { return number(a.Env.Observer.Missed(a.score())) }},
	{word: "total", help: "help.group.total", read: func(a *asked) Value { return word(a.Env.Databases[a.name].Total()) }},
	{word: "age-max", help: "help.group.age-max", read: func(a *asked) Value { return numberIf(a.score().AgeMax, a.score().Aged > 0) }},
	{word: "age-mean", help: "help.group.age-mean", read: func(a *asked) Value {
		return numberIf(a.score().AgeSum/max(a.score().Aged, 1), a.score().Aged > 0)
	}},
	{word: "stood-still", help: "help.group.stood-still", read: func(a *asked) Value { return number(a.score().Stillness.Total.Millis()) }},
	{word: "still-partitions", help: "help.group.still-partitions", read: func(a *asked) Value { return number(a.score().Stillness.Latest().Partitions) }},
	{word: "assignor", help: "help.group.assignor", read: ofGroup(func(d *group.Description) Value { return word(d.Assignor) })},
	{word: "protocol", help: "help.group.protocol", choices: []string{"Classic", "Consumer"}, read: ofGroup(func(d *group.Description) Value { return word(string(d.Type)) })},
}, stateFields...)}

// score never starts a group's score, as Observer.Group would: asking must change nothing.
func (a *asked) score() *observer.Group {
	if score := a.Env.Observer.Groups[a.name]; score != nil {
		return score
	}
	return &observer.Group{}
}

// describe returns an empty description for a group that its coordinator has not heard of, and nil if that
// coordinator is down, so that nothing is known.
func (a *asked) describe() *group.Description {
	var description group.Description
	if host := a.Coordinator(a.name); host != nil && host.Running() {
		description, _ = host.Groups.Describe(a.Env.Peek(node.Broker(host.ID)), a.name)
	} else if a.Image().Topic(protocol.OffsetsTopic) != nil {
		return nil
	}
	return &description
}

func ofGroup(read func(*group.Description) Value) func(*asked) Value {
	return func(a *asked) Value {
		if description := a.describe(); description != nil && description.Group != "" {
			return read(description)
		}
		return none
	}
}

func countMembers(counts func(*protocol.MemberDescription) bool) func(*asked) Value {
	return func(a *asked) Value {
		description := a.describe()
		if description == nil {
			return none
		}
		count := 0
		for i := range description.Members {
			if counts(&description.Members[i]) {
				count++
			}
		}
		return number(count)
	}
}

func coordinatorID(a *asked) Value {
	if host := a.Coordinator(a.name); host != nil {
		return number(host.ID)
	}
	return none
}

func committed(a *asked) Value {
	if host := a.Coordinator(a.name); host != nil {
		return numberIf(host.Groups.Committed(a.name, a.named(a.argument)))
	}
	return none
}

// Lag is how far a group's commits are behind the high watermarks, as kafka-consumer-groups measures it. It is not
// known until each partition that the group follows, and that holds records, has a commit.
func Lag(w *world.World, groupName string) (sum int64, known bool) {
	a := &asked{World: w, name: groupName}
	description := a.describe()
	if description == nil {
		return 0, false
	}
	followed := a.followed(description)
	for _, commit := range description.Committed {
		if log := a.log(commit.Partition); log != nil {
			sum += max(log.HighWatermark()-commit.Offset, 0)
		}
	}
	for _, tp := range followed {
		_, found := slices.BinarySearchFunc(description.Committed, tp, func(commit protocol.PartitionOffset, tp protocol.TopicPartition) int {
			return commit.Partition.Compare(tp)
		})
		if log := a.log(tp); !found && log != nil && log.Records() > 0 {
			return 0, false
		}
	}
	return sum, len(followed)+len(description.Committed) > 0
}

// followed lists the partitions of the group's members and running consumers, whether or not they have joined yet.
func (a *asked) followed(description *group.Description) (partitions []protocol.TopicPartition) {
	var topics []string
	for i := range description.Members {
		topics = append(topics, description.Members[i].Topics...)
	}
	for i := range a.Clients {
		if process := a.Clients[i].Consumer(); process != nil && process.Running() && process.Group() == a.name {
			topics, partitions = append(topics, process.Options.Topics...), append(partitions, process.Options.Assign...)
		}
	}
	slices.Sort(topics)
	for _, topic := range slices.Compact(topics) {
		partitions = append(partitions, partitionsOf(a.World, topic)...)
	}
	return partitions
}
