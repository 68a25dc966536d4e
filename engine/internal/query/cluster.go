package query

import (
	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
)

var brokerSubject = subject{word: "broker", placeholder: "ID", names: Brokers, find: discardingValue(FindBroker), fields: []field{
	{word: "state", help: "help.broker.state", choices: []string{"running", "starting", "stopping", "stopped", "crashed"}, read: brokerState},
	{word: "leads", help: "help.broker.leads", read: countPartitions(func(p *protocol.PartitionImage) []int32 { return []int32{p.Leader} })},
	{word: "replicas", help: "help.broker.replicas", read: countPartitions(func(p *protocol.PartitionImage) []int32 { return p.Replicas })},
	{word: "setting", help: "help.setting", argument: command.BrokerSettings, read: func(a *asked) Value {
		return setting(settings.All(settings.ScopeBroker), a.broker().Settings().InEffect(), a.argument)
	}},
}}

var clusterSubject = subject{word: "cluster", fields: []field{
	{word: "brokers", help: "help.cluster.serving", read: servingBrokers},
	{word: "topics", help: "help.cluster.topics", read: func(a *asked) Value { return number(len(Topics(a.World))) }},
	{word: "groups", help: "help.cluster.groups", read: func(a *asked) Value { return number(len(Groups(a.World))) }},
	{word: "producers", help: "help.cluster.producers", read: countRunning(Producers)},
	{word: "consumers", help: "help.cluster.consumers", read: countRunning(Consumers)},
	{word: "records", help: "help.cluster.records", read: storedRecords},
	{word: "lost", help: "help.cluster.lost", read: lostRecords},
	{word: "faults", help: "help.cluster.faults", read: func(a *asked) Value { return number(len(a.Env.Network.Faults)) }},
}}

func (a *asked) broker() *broker.Broker {
	found, _ := FindBroker(a.World, a.name) // Ask has already found it.
	return found
}

func brokerState(a *asked) Value {
	switch target := a.broker(); {
	case target.Crashed():
		return word("crashed")
	case !target.Running():
		return word("stopped")
	case target.ShuttingDown():
		return word("stopping")
	case !target.Serving():
		return word("starting")
	default:
		return word("running")
	}
}

func countPartitions(brokersOf func(*protocol.PartitionImage) []int32) func(*asked) Value {
	return func(a *asked) Value {
		count, id := 0, a.broker().ID
		for _, topic := range a.Image().Topics {
			for i := 0; i < len(topic.Partitions) && !protocol.IsInternal(topic.Name); i++ {
				for _, holder := range brokersOf(&topic.Partitions[i]) {
					if holder == id {
						count++
					}
				}
			}
		}
		return number(count)
	}
}

func servingBrokers(a *asked) Value {
	count := 0
	for _, each := range a.Brokers {
		if each.Serving() {
			count++
		}
	}
	return number(count)
}

func countRunning(names func(*world.World) []string) func(*asked) Value {
	return func(a *asked) Value {
		count := 0
		for _, name := range names(a.World) {
			if a.Client(name).Process.Running() {
				count++
			}
		}
		return number(count)
	}
}

func storedRecords(a *asked) Value {
	var sum int64
	for _, topic := range Topics(a.World) {
		for _, log := range a.logs(topic) {
			sum += log.Records()
		}
	}
	return number(sum)
}

func lostRecords(a *asked) Value {
	var sum int64
	for _, loss := range a.Env.Observer.Losses {
		sum += loss.Len()
	}
	return number(sum)
}
