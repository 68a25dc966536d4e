package query

import (
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

var (
	libraries      = []string{settings.Java.String(), settings.KafkaPython.String(), settings.Librdkafka.String()}
	producerStates = []string{producer.Running: "running", producer.Closing: "closing", producer.Closed: "stopped", producer.Crashed: "crashed"}
	consumerStates = append(slices.Clone(producerStates), "hung")
)

var consumerSubject = subject{word: "consumer", placeholder: "C", names: Consumers, find: discardingValue(FindConsumer), fields: append([]field{
	{word: "assigned", help: "help.consumer.assigned", read: func(a *asked) Value {
		return list(a.consumer().Assigned(), protocol.TopicPartition.String)
	}},
	{word: "processed", help: "help.consumer.processed", read: func(a *asked) Value { return number(a.consumer().Processed) }},
	{word: "fetches", help: "help.consumer.fetches", read: func(a *asked) Value { return number(a.consumer().Fetches) }},
	{word: "offsets", help: "help.consumer.offsets", argument: command.Partitions, read: func(a *asked) Value {
		return offsetList(a.consumer().Offsets(a.named(a.argument)))
	}},
	{word: "position", help: "help.consumer.position", argument: command.Partitions, read: func(a *asked) Value {
		return numberIf(a.consumer().Position(a.named(a.argument)))
	}},
	{word: "error", help: "help.error", read: func(a *asked) Value { return word(a.consumer().Error.Name) }},
	{word: "state", help: "help.consumer.state", choices: consumerStates, read: consumerState},
	{word: "group", help: "help.consumer.its-group", read: func(a *asked) Value { return word(a.consumer().Group()) }},
	{word: "topics", help: "help.consumer.topics", read: func(a *asked) Value {
		return list(slices.Sorted(slices.Values(a.consumer().Options.Topics)), func(topic string) string { return topic })
	}},
	{word: "every", help: "help.consumer.its-period", read: scheduled(func(c *consumer.Consumer) int64 { return c.Options.Every.Millis() })},
	{word: "takes", help: "help.consumer.its-run", read: scheduled(func(c *consumer.Consumer) int64 { return c.Options.Takes.Millis() })},
	{word: "runs", help: "help.consumer.runs", read: scheduled(func(c *consumer.Consumer) int64 { return c.Job.Runs })},
	{word: "busy", help: "help.consumer.busy", read: scheduled(func(c *consumer.Consumer) int64 { return c.Job.BusyTime.Millis() })},
	{word: "busy-a-day", help: "help.consumer.busy-a-day", read: func(a *asked) Value {
		busy, known := a.consumer().Job.BusyADay()
		return numberIf(busy.Millis(), known)
	}},
	{word: "client", help: "help.its-client", choices: libraries, read: func(a *asked) Value { return word(a.consumer().Options.Client.String()) }},
	{word: "setting", help: "help.setting", argument: command.ConsumerSettings, read: func(a *asked) Value {
		options := &a.consumer().Options
		return setting(options.Client.Settings(settings.ScopeConsumer), options.Config, a.argument)
	}},
}, codeFields...)}

var producerSubject = subject{word: "producer", placeholder: "P", names: Producers, find: discardingValue(FindProducer), fields: []field{
	{word: "acked", help: "help.producer.acked", read: func(a *asked) Value { return number(a.stats().Acked) }},
	{word: "failed", help: "help.producer.failed", read: func(a *asked) Value { return number(a.stats().Failed) }},
	{word: "lost", help: "help.producer.lost", read: func(a *asked) Value { return number(a.Env.Observer.Lost(a.name)) }},
	{word: "doubled", help: "help.producer.doubled", read: func(a *asked) Value { return number(a.Env.Observer.Doubled(a.name)) }},
	{word: "throughput", help: "help.producer.throughput", read: func(a *asked) Value { return number(a.stats().Throughput()) }},
	{word: "error", help: "help.error", read: func(a *asked) Value { return word(a.producer().Error.Name) }},
	{word: "sent", help: "help.producer.sent", read: func(a *asked) Value { return number(a.stats().Handed) }},
	{word: "requests", help: "help.producer.requests", read: func(a *asked) Value { return number(a.stats().Requests) }},
	{word: "retries", help: "help.producer.retries", read: func(a *asked) Value { return number(a.stats().Retries) }},
	{word: "latency-mean", help: "help.producer.latency-mean", read: func(a *asked) Value {
		return numberIf(a.stats().LatencyMean().Millis(), a.stats().Acked > 0)
	}},
	{word: "latency-max", help: "help.producer.latency-max", read: func(a *asked) Value {
		return numberIf(a.stats().LatencyMax.Millis(), a.stats().Acked > 0)
	}},
	{word: "commits", help: "help.producer.commits", read: func(a *asked) Value { return number(a.producer().Txn.Commits) }},
	{word: "aborts", help: "help.producer.aborts", read: func(a *asked) Value { return number(a.producer().Txn.Aborts) }},
	{word: "state", help: "help.producer.state", choices: producerStates, read: func(a *asked) Value { return word(producerStates[a.producer().Phase]) }},
	{word: "topic", help: "help.producer.its-topic", read: func(a *asked) Value { return word(a.producer().Options.Topic) }},
	{word: "client", help: "help.its-client", choices: libraries, read: func(a *asked) Value { return word(a.producer().Options.Client.String()) }},
	{word: "setting", help: "help.setting", argument: command.ProducerSettings, read: func(a *asked) Value {
		options := &a.producer().Options
		return setting(options.Client.Settings(settings.ScopeProducer), options.Config, a.argument)
	}},
}}

func (a *asked) consumer() *consumer.Consumer { return a.Client(a.name).Consumer() }

func (a *asked) producer() *producer.Producer { return a.Client(a.name).Producer() }

func (a *asked) stats() *producer.Stats { return &a.producer().Stats }

// scheduled is a figure that only a scheduled job has.
func scheduled(read func(*consumer.Consumer) int64) func(*asked) Value {
	return func(a *asked) Value { return numberIf(read(a.consumer()), a.consumer().Options.Every > 0) }
}

func consumerState(a *asked) Value {
	switch a.consumer().Phase() {
	case consumer.Closing:
		return word("closing")
	case consumer.Closed:
		return word("stopped")
	case consumer.Crashed:
		return word("crashed")
	case consumer.Hung:
		return word("hung")
	default:
		return word("running")
	}
}

// setting is the value that was given, or else the default.
func setting(known []settings.Setting, given settings.Overrides, name string) Value {
	if value, found := given.Get(name); found {
		return word(value)
	}
	if index := slices.IndexFunc(known, func(s settings.Setting) bool { return s.Name == name }); index >= 0 {
		return word(known[index].Default)
	}
	return none
}

// ScopeOf is the scope of a kind of setting.
func ScopeOf(kind command.Completion) settings.Scope {
	return map[command.Completion]settings.Scope{
		command.BrokerSettings: settings.ScopeBroker, command.TopicSettings: settings.ScopeTopic,
		command.ProducerSettings: settings.ScopeProducer, command.ConsumerSettings: settings.ScopeConsumer,
	}[kind]
}

// settingNames lists the settings of a scope, for clients under the names that any of the libraries uses.
func settingNames(scope settings.Scope) []string {
	var names []string
	for _, library := range []settings.Client{settings.Java, settings.KafkaPython, settings.Librdkafka} {
		for _, each := range library.Settings(scope) {
			names = append(names, each.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
