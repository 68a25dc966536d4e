package query

import (
	"slices"
	"strconv"

	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// Finding things by the names that a learner types. Each list runs from the oldest to the newest.

// The names of the ends of a link that are not clients.
const (
	BrokerPrefix   = "broker-"
	ControllerName = "controller"
)

// Topics lists the topics that are not Kafka's own.
func Topics(w *world.World) []string {
	topics := slices.Clone(w.Image().Topics)
	slices.SortStableFunc(topics, func(a, b *protocol.TopicImage) int { return int(a.Created - b.Created) })
	var names []string
	for _, topic := range topics {
		if !protocol.IsInternal(topic.Name) {
			names = append(names, topic.Name)
		}
	}
	return names
}

// Partitions lists the partitions of Topics.
func Partitions(w *world.World) []string {
	var names []string
	for _, topic := range Topics(w) {
		for _, tp := range partitionsOf(w, topic) {
			names = append(names, tp.String())
		}
	}
	return names
}

func partitionsOf(w *world.World, topic string) []protocol.TopicPartition {
	image := w.Image().Topic(topic)
	if image == nil {
		return nil
	}
	return image.TopicPartitions()
}

// Groups lists the groups. One is as new as its newest consumer.
func Groups(w *world.World) []string {
	names := sim.Keys(w.Env.Observer.Groups)
	for _, each := range w.Brokers {
		names = append(names, each.Groups.Names()...)
	}
	slices.Sort(names)
	names = slices.Compact(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
	age := map[string]int{}
	for i := range w.Clients {
		if process := w.Clients[i].Consumer(); process != nil {
			age[process.Group()] = i + 1
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return age[a] - age[b] })
	return names
}

// Brokers lists the brokers' ids.
func Brokers(w *world.World) []string {
	var ids []string
	for _, each := range w.Brokers {
		ids = append(ids, strconv.Itoa(int(each.ID)))
	}
	return ids
}

// Producers lists the named producers.
func Producers(w *world.World) []string {
	return clientNames(w, func(client *world.Client) bool { return client.Producer() != nil })
}

// Consumers lists the named consumers.
func Consumers(w *world.World) []string {
	return clientNames(w, func(client *world.Client) bool { return client.Consumer() != nil })
}

func clientNames(w *world.World, wanted func(*world.Client) bool) []string {
	var names []string
	for i := range w.Clients {
		if client := &w.Clients[i]; client.Name != "" && wanted(client) {
			names = append(names, client.Name)
		}
	}
	return names
}

// Endpoints lists the ends that a link can have.
func Endpoints(w *world.World) []string {
	var names []string
	for _, id := range Brokers(w) {
		names = append(names, BrokerPrefix+id)
	}
	return slices.Concat(names, []string{ControllerName}, Producers(w), Consumers(w))
}

// ParsePartition reads the form orders-0.
func ParsePartition(name string) (protocol.TopicPartition, error) {
	tp, valid := protocol.ParseTopicPartition(name)
	if !valid {
		return tp, text.M("query.not-partition", text.S("name", name))
	}
	return tp, nil
}

// FindTopic returns an error unless the topic exists.
func FindTopic(w *world.World, name string) error {
	if w.Image().Topic(name) != nil {
		return nil
	}
	return text.Suggest(text.M("query.no-topic", text.S("name", name)), name, Topics(w))
}

// FindPartition reads the name of a partition that exists. Its topic may be @newest.
func FindPartition(w *world.World, name string) (protocol.TopicPartition, error) {
	tp, err := ParsePartition(name)
	if err != nil {
		return tp, err
	}
	if tp.Topic == newest {
		if topics := Topics(w); len(topics) > 0 {
			tp.Topic = topics[len(topics)-1]
		}
	}
	if err := FindTopic(w, tp.Topic); err != nil {
		return tp, err
	}
	if w.Image().Partition(tp) == nil {
		count := len(w.Image().Topic(tp.Topic).Partitions)
		return tp, text.M("query.no-partition", text.S("name", name), text.S("topic", tp.Topic), text.N("count", count))
	}
	return tp, nil
}

// FindGroup returns an error unless a consumer has named the group, or a coordinator knows it.
func FindGroup(w *world.World, name string) error {
	if w.Env.Observer.Groups[name] != nil && name != "" {
		return nil
	}
	if groups := Groups(w); !slices.Contains(groups, name) {
		return text.Suggest(text.M("query.no-group", text.S("name", name)), name, groups)
	}
	return nil
}

// FindBroker finds a broker by its id, running or not.
func FindBroker(w *world.World, id string) (*broker.Broker, error) {
	number, err := strconv.ParseInt(id, 10, 32)
	if found := w.Broker(int32(number)); found != nil && err == nil {
		return found, nil
	}
	return nil, text.M("query.no-broker", text.S("name", id), text.N("count", len(w.Brokers)))
}

// FindProducer finds a named producer, running or not.
func FindProducer(w *world.World, name string) (*world.Client, error) {
	switch client := w.Client(name); {
	case client == nil:
		return nil, text.Suggest(text.M("query.no-producer", text.S("name", name)), name, Producers(w))
	case client.Producer() == nil:
		return nil, text.M("query.is-consumer", text.S("name", name))
	default:
		return client, nil
	}
}

// FindConsumer finds a named consumer, running or not.
func FindConsumer(w *world.World, name string) (*world.Client, error) {
	switch client := w.Client(name); {
	case client == nil:
		return nil, text.Suggest(text.M("query.no-consumer", text.S("name", name)), name, Consumers(w))
	case client.Consumer() == nil:
		return nil, text.M("query.is-producer", text.S("name", name))
	default:
		return client, nil
	}
}
