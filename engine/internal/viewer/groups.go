package viewer

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// consumersByGroup sorts the consumers into their groups. Those without one are under "".
func consumersByGroup(w *world.World) map[string][]*world.Client {
	byGroup := map[string][]*world.Client{}
	for i := range w.Clients {
		if process := w.Clients[i].Consumer(); process != nil {
			byGroup[process.Group()] = append(byGroup[process.Group()], &w.Clients[i])
		}
	}
	return byGroup
}

// shownGroups leaves out a group that has neither a consumer nor a commit, such as that of a console consumer
// which has ended.
func shownGroups(w *world.World, consumers map[string][]*world.Client) (names []string) {
	for _, name := range query.Groups(w) {
		if len(consumers[name]) > 0 || len(describe(w, name).Committed) > 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// describe is empty while no coordinator knows the group.
func describe(w *world.World, name string) *group.Description {
	return cmp.Or(query.Describe(w, name), &group.Description{})
}

func groups(w *world.World) (shown []view.Group) {
	consumers := consumersByGroup(w)
	for _, name := range shownGroups(w, consumers) {
		shown = append(shown, groupCard(w, name, consumers[name]))
	}
	if loners := consumers[""]; loners != nil {
		card := view.Group{Coordinator: view.None, Lag: view.None, AgeMean: view.None, AgeMax: view.None}
		addConsumers(w, &card, &group.Description{}, loners)
		shown = append(shown, card)
	}
	return shown
}

func groupCard(w *world.World, name string, consumers []*world.Client) view.Group {
	coordinated := query.Describe(w, name)
	description := cmp.Or(coordinated, &group.Description{})
	card := view.Group{
		Name: name, State: string(description.State), Uncoordinated: coordinated == nil, Protocol: "classic", Assignor: description.Assignor,
		Generation: description.Generation, Coordinator: view.None, Lag: view.None, AgeMean: view.None, AgeMax: view.None,
	}
	if description.Type == protocol.ConsumerGroup {
		card.Protocol = "consumer"
	}
	if host := w.Coordinator(name); host != nil {
		card.Coordinator = host.ID
	}
	if description.State == protocol.GroupPreparingRebalance {
		card.Timer = countdown(view.JoinTimer, description.JoinEnds, joinWait(w, description, consumers))
	}
	if lag, known := query.Lag(w, name); known {
		card.Lag = lag
	}
	if score := w.Env.Observer.Groups[name]; score != nil {
		card.Processed, card.Duplicates, card.Missed = score.Processed, score.Duplicates(), w.Env.Observer.Missed(score)
		if score.Aged > 0 {
			card.AgeMean, card.AgeMax = int64(sim.Millis(score.AgeSum/score.Aged)), int64(sim.Millis(score.AgeMax))
		}
		last := score.Stillness.Latest()
		card.StoodStill, card.StillPartitions = int64(last.Longest), last.Partitions
	}
	if slices.ContainsFunc(consumers, func(c *world.Client) bool { return c.Consumer().Options.Sum != "" }) {
		card.Total = w.Env.Databases[name].Total()
	}
	for _, commit := range description.Committed {
		card.Topics = append(card.Topics, commit.Partition.Topic)
	}
	addConsumers(w, &card, description, consumers)
	return card
}

// joinWait is the whole length of the join phase's countdown: the initial delay if what is left fits in it, and
// otherwise the rebalance timeout.
func joinWait(w *world.World, description *group.Description, consumers []*world.Client) sim.Duration {
	left, wait := description.JoinEnds.Sub(w.Now()), w.Controller.Settings().GroupInitialRebalanceDelay
	if left > wait {
		for _, client := range consumers {
			wait = max(wait, client.Consumer().Settings.MaxPollInterval)
		}
	}
	return max(wait, left)
}

func addConsumers(w *world.World, card *view.Group, description *group.Description, consumers []*world.Client) {
	for _, client := range consumers {
		card.Consumers = append(card.Consumers, consumerRow(w, client, description))
		card.Topics = append(card.Topics, topicsOf(client)...)
	}
	slices.Sort(card.Topics)
	card.Topics = slices.Compact(card.Topics)
}

func topicsOf(client *world.Client) []string {
	process := client.Consumer()
	topics := slices.Concat(process.Options.Topics, process.Subscription())
	for _, tp := range process.Options.Assign {
		topics = append(topics, tp.Topic)
	}
	return topics
}
