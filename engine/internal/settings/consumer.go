package settings

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// classicOnly are the settings that the broker takes over with group.protocol=consumer.
var classicOnly = []string{"partition.assignment.strategy", "heartbeat.interval.ms", "session.timeout.ms"}

// ResolveConsumer checks a consumer's settings as its client library would, and fills in that library's defaults.
func ResolveConsumer(client Client, overrides Overrides) (Consumer, error) {
	v, err := read(client, ScopeConsumer, overrides)
	if err != nil {
		return Consumer{}, err
	}
	consumer := Consumer{
		Client:                 client,
		GroupID:                v.text("group.id"),
		GroupInstanceID:        v.text("group.instance.id"),
		GroupRemoteAssignor:    v.text("group.remote.assignor"),
		SessionTimeout:         v.duration("session.timeout.ms"),
		HeartbeatInterval:      v.duration("heartbeat.interval.ms"),
		MaxPollInterval:        v.duration("max.poll.interval.ms"),
		MaxPollRecords:         v.number("max.poll.records"),
		ReadCommitted:          v.text("isolation.level") == "read_committed",
		EnableAutoCommit:       v.flag("enable.auto.commit"),
		EnableAutoCommitIsSet:  v.isSet("enable.auto.commit"),
		AutoCommitInterval:     v.duration("auto.commit.interval.ms"),
		FetchMinBytes:          v.number("fetch.min.bytes"),
		FetchMaxBytes:          v.number("fetch.max.bytes"),
		MaxPartitionFetchBytes: v.number("max.partition.fetch.bytes"),
		FetchMaxWait:           v.duration("fetch.max.wait.ms"),
		AllowAutoCreateTopics:  v.flag("allow.auto.create.topics"),
		MetadataMaxAge:         v.duration("metadata.max.age.ms"),
		RequestTimeout:         v.duration("request.timeout.ms"),
		DefaultAPITimeout:      v.duration("default.api.timeout.ms"),
		RetryBackoff:           v.duration("retry.backoff.ms"),
		RetryBackoffMax:        v.duration("retry.backoff.max.ms"),
	}
	consumer.ClientID, _ = v.given.Get("client.id")
	if strings.EqualFold(v.text("group.protocol"), ConsumerProtocol.String()) {
		consumer.GroupProtocol = ConsumerProtocol
	}
	if err := v.chooseReset(&consumer); err != nil {
		return Consumer{}, err
	}
	if err := v.chooseAssignors(&consumer); err != nil {
		return Consumer{}, err
	}
	finish := [...]func(*values, *Consumer) error{javaConsumer, pythonConsumer, librdkafkaConsumer}[client]
	if err := finish(v, &consumer); err != nil {
		return Consumer{}, err
	}
	return consumer, nil
}

func javaConsumer(v *values, c *Consumer) error {
	misplaced := []string{"group.remote.assignor"}
	if c.GroupProtocol == ConsumerProtocol {
		misplaced = slices.Clone(classicOnly)
	}
	if misplaced = slices.DeleteFunc(misplaced, func(name string) bool { return !v.isSet(name) }); len(misplaced) > 0 {
		return v.refusal(strings.Join(misplaced, ", ") + " cannot be set when group.protocol=" +
			strings.ToUpper(c.GroupProtocol.String()))
	}
	if problem := protocol.TopicNameProblem(c.GroupInstanceID); problem != "" && c.GroupInstanceID != "" {
		return protocol.InvalidConfig.Exception(strings.Replace(problem, "Topic name", "Group instance id", 1))
	}
	if c.GroupProtocol == ClassicProtocol && c.HeartbeatInterval >= c.SessionTimeout {
		return explain(illegalArgument("Heartbeat must be set lower than the session timeout"),
			text.M("settings.lower-heartbeat", text.S("heartbeat", v.text("heartbeat.interval.ms"))))
	}
	return nil
}

func (v *values) chooseReset(c *Consumer) error {
	const name = "auto.offset.reset"
	value := v.text(name)
	word := value
	if v.client != Java {
		word = otherResetWords[value]
	}
	for _, reset := range []OffsetReset{ResetLatest, ResetEarliest, ResetNone} {
		if word == reset.String() {
			c.AutoOffsetReset = reset
			return nil
		}
	}
	period, byDuration := strings.CutPrefix(value, "by_duration:")
	if duration, valid := ParseISODuration(period); byDuration && valid && duration >= 0 {
		c.AutoOffsetReset, c.ResetDuration = ResetByDuration, duration
		return nil
	}
	return v.invalid(name, value, "Invalid value `"+value+"` for configuration auto.offset.reset. The value must be "+
		"either 'earliest', 'latest', 'none' or of the format 'by_duration:<PnDTnHnMn.nS.>'.")
}

// otherResetWords translates the other clients' values of auto.offset.reset into Java's.
var otherResetWords = map[string]string{
	"earliest": "earliest", "smallest": "earliest", "beginning": "earliest",
	"latest": "latest", "largest": "latest", "end": "latest",
	"none": "none", "error": "none",
}

// assignorClasses are the Java client's assignors, in the order of their strategies.
var assignorClasses = []string{"RangeAssignor", "RoundRobinAssignor", "StickyAssignor", "CooperativeStickyAssignor"}

func (v *values) chooseAssignors(c *Consumer) error {
	setting := v.client.meaning(v.scope, "partition.assignment.strategy")
	for _, item := range v.list(setting.Means) {
		strategy, found := assignorNamed(item)
		switch {
		case v.client == Librdkafka && !slices.Contains(setting.Choices, item):
			problem := v.refusal("Failed to create consumer: Unsupported partition.assignment.strategy: " + item)
			return explain(problem, choices(setting.Choices))
		case !found:
			problem := protocol.Exception{Name: "KafkaException", Message: item + " ClassNotFoundException exception occurred"}
			return explain(problem, choices(setting.Choices))
		case !slices.Contains(c.PartitionAssignmentStrategy, strategy):
			c.PartitionAssignmentStrategy = append(c.PartitionAssignmentStrategy, strategy)
		}
	}
	if len(c.PartitionAssignmentStrategy) == 0 {
		return text.M("settings.no-assignor", text.S("name", setting.Name), text.Sub("hint", choices(setting.Choices)))
	}
	return nil
}

func assignorNamed(name string) (assignor.Strategy, bool) {
	for i, class := range assignorClasses {
		if strategy := assignor.Strategy(i); name == strategy.String() || name == "org.apache.kafka.clients.consumer."+class {
			return strategy, true
		}
	}
	return 0, false
}
