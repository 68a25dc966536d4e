package settings

import (
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// replicaSocketTimeout is the default of replica.socket.timeout.ms, which only bounds another setting here.
const replicaSocketTimeout = 30 * sim.Second

// ResolveBroker checks a broker's settings and fills in the defaults.
func ResolveBroker(overrides Overrides) (Broker, error) {
	v, err := read(Java, ScopeBroker, overrides)
	if err != nil {
		return Broker{}, err
	}
	broker := v.broker()
	broker.Overrides = slices.Clone(overrides)
	if broker.GroupConsumerAssignors, err = v.brokerAssignors(); err != nil {
		return Broker{}, err
	}
	if broker.AdvertisedAddress, err = v.advertisedAddress(); err != nil {
		return Broker{}, err
	}
	if problem := v.brokerContradiction(&broker); problem != "" {
		return Broker{}, illegalArgument(problem)
	}
	return broker, nil
}

func (v *values) broker() Broker {
	return Broker{
		NumPartitions:            v.number("num.partitions"),
		DefaultReplicationFactor: v.number("default.replication.factor"),
		AutoCreateTopicsEnable:   v.flag("auto.create.topics.enable"),
		DeleteTopicEnable:        v.flag("delete.topic.enable"),
		FetchMaxBytes:            v.number("fetch.max.bytes"),

		LogInitialTaskDelay:       v.duration("log.initial.task.delay.ms"),
		LogRetentionCheckInterval: v.duration("log.retention.check.interval.ms"),
		LogCleanerEnable:          v.flag("log.cleaner.enable"),
		LogCleanerBackoff:         v.duration("log.cleaner.backoff.ms"),

		ReplicaLagTimeMax:             v.duration("replica.lag.time.max.ms"),
		ReplicaFetchWaitMax:           v.duration("replica.fetch.wait.max.ms"),
		ReplicaFetchBackoff:           v.duration("replica.fetch.backoff.ms"),
		ReplicaFetchMaxBytes:          v.number("replica.fetch.max.bytes"),
		BrokerHeartbeatInterval:       v.duration("broker.heartbeat.interval.ms"),
		BrokerSessionTimeout:          v.duration("broker.session.timeout.ms"),
		AutoLeaderRebalanceEnable:     v.flag("auto.leader.rebalance.enable"),
		LeaderImbalanceCheckInterval:  v.duration("leader.imbalance.check.interval.seconds"),
		UncleanLeaderElectionInterval: v.duration("unclean.leader.election.interval.ms"),

		OffsetsTopicNumPartitions:     v.number("offsets.topic.num.partitions"),
		OffsetsTopicReplicationFactor: v.number("offsets.topic.replication.factor"),
		OffsetsTopicSegmentBytes:      v.number("offsets.topic.segment.bytes"),
		OffsetsCommitTimeout:          v.duration("offsets.commit.timeout.ms"),
		OffsetsRetention:              v.duration("offsets.retention.minutes"),
		OffsetsRetentionCheckInterval: v.duration("offsets.retention.check.interval.ms"),

		GroupInitialRebalanceDelay: v.duration("group.initial.rebalance.delay.ms"),
		GroupMinSessionTimeout:     v.duration("group.min.session.timeout.ms"),
		GroupMaxSessionTimeout:     v.duration("group.max.session.timeout.ms"),
		GroupMaxSize:               v.number("group.max.size"),

		GroupConsumerSessionTimeout:     v.duration("group.consumer.session.timeout.ms"),
		GroupConsumerHeartbeatInterval:  v.duration("group.consumer.heartbeat.interval.ms"),
		GroupConsumerAssignmentInterval: v.duration("group.consumer.assignment.interval.ms"),
		GroupConsumerMaxSize:            v.number("group.consumer.max.size"),

		TransactionStateLogNumPartitions:     v.number("transaction.state.log.num.partitions"),
		TransactionStateLogReplicationFactor: v.number("transaction.state.log.replication.factor"),
		TransactionStateLogMinISR:            v.number("transaction.state.log.min.isr"),
		TransactionStateLogSegmentBytes:      v.number("transaction.state.log.segment.bytes"),
		TransactionMaxTimeout:                v.duration("transaction.max.timeout.ms"),
		TransactionAbortCheckInterval:        v.duration("transaction.abort.timed.out.transaction.cleanup.interval.ms"),
	}
}

// brokerContradiction returns the words with which a real broker would refuse to start, or "".
func (v *values) brokerContradiction(broker *Broker) string {
	for _, name := range []string{"heartbeat.interval.ms", "session.timeout.ms", "assignment.interval.ms"} {
		value, least, most := "group.consumer."+name, "group.consumer.min."+name, "group.consumer.max."+name
		switch {
		case v.long(most) < v.long(least):
			return most + " must be greater than or equal to " + least
		case v.long(value) < v.long(least):
			return value + " must be greater than or equal to " + least
		case v.long(value) > v.long(most):
			return value + " must be less than or equal to " + most
		}
	}
	const failed = "requirement failed: "
	topic := values{scope: ScopeTopic, fallback: topicDefaults(v)}
	switch {
	case broker.GroupConsumerHeartbeatInterval >= broker.GroupConsumerSessionTimeout:
		return "group.consumer.heartbeat.interval.ms must be less than group.consumer.session.timeout.ms"
	case topic.long("segment.ms") < 1:
		return failed + "log.roll.ms must be greater than or equal to 1"
	case topic.long("retention.ms") == 0:
		return failed + "log.retention.ms must be unlimited (-1) or, greater than or equal to 1"
	case broker.ReplicaFetchWaitMax > replicaSocketTimeout:
		return failed + "replica.socket.timeout.ms should always be at least replica.fetch.wait.max.ms " +
			"to prevent unnecessary socket timeouts"
	case broker.ReplicaFetchWaitMax > broker.ReplicaLagTimeMax:
		return failed + "replica.fetch.wait.max.ms should always be less than or equal to replica.lag.time.max.ms " +
			"to prevent frequent changes in ISR"
	}
	return ""
}

func (v *values) brokerAssignors() ([]assignor.Strategy, error) {
	const name, javaPackage = "group.consumer.assignors", "org.apache.kafka.coordinator.group.assignor."
	var strategies []assignor.Strategy
	for _, item := range v.list(name) {
		switch item {
		case "uniform", javaPackage + "UniformAssignor":
			strategies = append(strategies, assignor.BrokerUniform)
		case "range", javaPackage + "RangeAssignor":
			strategies = append(strategies, assignor.BrokerRange)
		default:
			return nil, explain(v.invalid(name, item, "Class cannot be found"), choices(Java.find(v.scope, name).Choices))
		}
	}
	return strategies, nil
}

// advertisedAddress reads NAME://HOST:PORT.
func (v *values) advertisedAddress() (string, error) {
	listeners := v.list("advertised.listeners")
	if len(listeners) == 0 {
		return "", nil
	}
	if len(listeners) > 1 {
		return "", text.M("settings.one-listener")
	}
	_, address, _ := strings.Cut(listeners[0], "://")
	colon := strings.LastIndexByte(address, ':')
	if _, err := strconv.ParseUint(address[colon+1:], 10, 16); colon < 0 || err != nil {
		problem := illegalArgument("Error creating broker listeners from '[" + listeners[0] + "]': Unable to parse " +
			listeners[0] + " to a broker endpoint")
		return "", explain(problem, text.M("settings.listener-form"))
	}
	switch address[:colon] {
	case "0.0.0.0":
		return "", illegalArgument("requirement failed: advertised.listeners cannot use the nonroutable meta-address " +
			"0.0.0.0. Use a routable IP address.")
	case "": // the broker's own host name
		return "", nil
	}
	return address, nil
}
