package settings

import (
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/sim"
)

// kafka-python follows the Java client, with underscores in its names. Java's names are accepted for it too.

var pythonProducerTable = pythonTable(ScopeProducer,
	[]string{
		"client.id", "acks", "enable.idempotence", "retries", "max.in.flight.requests.per.connection", "batch.size",
		"linger.ms", "max.request.size", "max.block.ms", "delivery.timeout.ms", "request.timeout.ms", "retry.backoff.ms",
		"metadata.max.age.ms", "transactional.id", "transaction.timeout.ms", "partitioner.class", "bootstrap.servers",
	},
	Overrides{{"linger.ms", "0"}},
)

var pythonConsumerTable = pythonTable(ScopeConsumer,
	[]string{
		"client.id", "group.id", "group.instance.id", "partition.assignment.strategy", "session.timeout.ms",
		"heartbeat.interval.ms", "max.poll.interval.ms", "max.poll.records", "auto.offset.reset", "isolation.level",
		"enable.auto.commit", "auto.commit.interval.ms", "fetch.min.bytes", "fetch.max.bytes", "max.partition.fetch.bytes",
		"fetch.max.wait.ms", "allow.auto.create.topics", "metadata.max.age.ms", "request.timeout.ms", "retry.backoff.ms",
		"bootstrap.servers",
	},
	Overrides{{"partition.assignment.strategy", "range,roundrobin"}},
)

// pythonTable takes these of Java's settings, some with other defaults.
func pythonTable(scope Scope, javaNames []string, defaults Overrides) []Setting {
	java := javaProducerTable
	if scope == ScopeConsumer {
		java = javaConsumerTable
	}
	var rows []Setting
	for _, row := range java {
		if !slices.Contains(javaNames, row.Name) {
			continue
		}
		if value, differs := defaults.Get(row.Name); differs {
			row.Default = value
		}
		if row.Name == "auto.offset.reset" {
			row.Choices, row.Open = []string{"latest", "earliest", "none", "largest", "smallest"}, false
		}
		row.Name = strings.ReplaceAll(strings.TrimSuffix(row.Name, ".class"), ".", "_")
		rows = append(rows, row.alias(row.Means))
	}
	return table(scope, rows...)
}

func pythonProducer(v *values, p *Producer) error {
	p.Keyless = Random
	p.RetryBackoffMax = p.RetryBackoff // the pause does not grow
	p.BufferMemory = NoMax             // nor has the buffer a limit
	if err := v.choosePartitioner(p); err != nil {
		return err
	}
	if p.TransactionalID != "" && !p.EnableIdempotence {
		return v.refusal("Cannot set transactional_id without enable_idempotence.")
	}
	var conflicts []string
	if p.Acks != AcksAll {
		conflicts = append(conflicts, "acks="+v.text("acks"))
	}
	if p.Retries == 0 {
		conflicts = append(conflicts, "retries=0")
	}
	if p.MaxInFlight > idempotentInFlight {
		conflicts = append(conflicts, "max_in_flight_requests_per_connection="+strconv.Itoa(p.MaxInFlight))
	}
	if p.EnableIdempotence && conflicts != nil {
		if v.isSet("enable.idempotence") || p.TransactionalID != "" {
			return v.refusal("enable_idempotence=True is incompatible with user-provided " + strings.Join(conflicts, ", "))
		}
		p.EnableIdempotence = false
	}
	if p.DeliveryTimeout < attemptTime(p) {
		return v.refusal("Must set delivery_timeout_ms higher than linger_ms + request_timeout_ms")
	}
	return nil
}

func pythonConsumer(v *values, c *Consumer) error {
	const connectionsMaxIdle = 9 * sim.Minute
	c.RetryBackoffMax = c.RetryBackoff
	switch {
	case c.FetchMaxWait >= c.RequestTimeout || c.RequestTimeout >= connectionsMaxIdle:
		return v.refusal("connections_max_idle_ms (540000) must be larger than request_timeout_ms (" +
			v.text("request.timeout.ms") + ") which must be larger than fetch_max_wait_ms (" + v.text("fetch.max.wait.ms") + ").")
	case c.HeartbeatInterval >= c.SessionTimeout:
		return v.refusal("Heartbeat interval must be lower than the session timeout (" +
			v.text("heartbeat.interval.ms") + " v " + v.text("session.timeout.ms") + ")")
	case slices.Contains(c.PartitionAssignmentStrategy, assignor.CooperativeSticky) && !c.Cooperative():
		var names []string
		for _, strategy := range c.PartitionAssignmentStrategy {
			names = append(names, strategy.String())
		}
		return v.refusal("Specified partition_assignment_strategy assignors ['" + strings.Join(names, "', '") + "'] do not support a " +
			"common RebalanceProtocol. Mixing EAGER and COOPERATIVE assignors in a single consumer is not supported.")
	}
	return nil
}
