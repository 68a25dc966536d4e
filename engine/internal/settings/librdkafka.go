package settings

import (
	"math"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/sim"
)

// librdkafka is the C library under confluent-kafka and the clients of many other languages. It has names, ranges and
// defaults of its own.

var librdkafkaSharedRows = []Setting{
	define(String, "client.id", ""),
	define(Int, "topic.metadata.refresh.interval.ms", "300000").between(-1, 3_600_000).simulatedFrom(1).
		means("metadata.max.age.ms"),
	define(Int, "retry.backoff.ms", "100").between(1, 300_000),
	define(Int, "retry.backoff.max.ms", "1000").between(1, 300_000),
	define(List, "bootstrap.servers", "").alias("metadata.broker.list").harmless(),
}

var librdkafkaProducerTable = table(ScopeProducer, slices.Concat(librdkafkaSharedRows, []Setting{
	define(String, "acks", "all").oneOf("all", "-1", "0", "1").alias("request.required.acks"),
	define(Boolean, "enable.idempotence", "false"),
	define(Int, "retries", maxInt).between(0, math.MaxInt32).alias("message.send.max.retries"),
	define(Int, "max.in.flight.requests.per.connection", "1000000").between(1, 1_000_000).alias("max.in.flight"),
	define(Int, "batch.size", "1000000").between(1, math.MaxInt32),
	define(Int, "batch.num.messages", "10000").between(1, 1_000_000),
	define(Double, "linger.ms", "5").between(0, 900_000).alias("queue.buffering.max.ms"),
	define(Int, "queue.buffering.max.kbytes", "1048576").between(1, math.MaxInt32),
	define(Int, "message.max.bytes", "1000000").between(1000, 1_000_000_000).means("max.request.size"),
	define(Int, "delivery.timeout.ms", "300000").between(0, math.MaxInt32).alias("message.timeout.ms"),
	define(Int, "request.timeout.ms", "30000").between(1, 900_000),
	define(String, "transactional.id", ""),
	define(Int, "transaction.timeout.ms", "60000").between(1000, math.MaxInt32),
	define(String, "partitioner", "consistent_random").
		offering("consistent_random", "consistent", "murmur2_random", "murmur2", "fnv1a_random", "fnv1a", "random"),
	define(Int, "sticky.partitioning.linger.ms", "10").between(0, 900_000),
})...)

var librdkafkaConsumerTable = table(ScopeConsumer, slices.Concat(librdkafkaSharedRows, []Setting{
	define(String, "group.id", ""),
	define(String, "group.instance.id", ""),
	define(String, "group.protocol", "classic").oneOf("classic", "consumer"),
	define(String, "group.remote.assignor", "").offering("uniform", "range"),
	define(List, "partition.assignment.strategy", "range,roundrobin").
		offering("range", "roundrobin", "cooperative-sticky"),
	define(Int, "session.timeout.ms", "45000").between(1, 3_600_000),
	define(Int, "heartbeat.interval.ms", "3000").between(1, 3_600_000),
	define(Int, "max.poll.interval.ms", "300000").between(1, 86_400_000),
	define(String, "auto.offset.reset", "latest").
		oneOf("latest", "earliest", "error", "largest", "end", "smallest", "beginning"),
	define(String, "isolation.level", "read_committed").oneOf("read_uncommitted", "read_committed"),
	define(Boolean, "enable.auto.commit", "true"),
	define(Boolean, "enable.auto.offset.store", "true"),
	define(Int, "auto.commit.interval.ms", "5000").between(0, 86_400_000).simulatedFrom(1),
	define(Int, "fetch.min.bytes", "1").between(0, math.MaxInt32),
	define(Int, "fetch.max.bytes", "52428800").between(0, 2_147_483_135),
	define(Int, "max.partition.fetch.bytes", "1048576").between(1, 1_000_000_000).alias("fetch.message.max.bytes"),
	define(Int, "fetch.wait.max.ms", "500").between(0, 300_000).means("fetch.max.wait.ms"),
	define(Boolean, "allow.auto.create.topics", "false"),
	define(Int, "socket.timeout.ms", "60000").between(10, 300_000).means("request.timeout.ms"),
})...)

func librdkafkaProducer(v *values, p *Producer) error {
	p.Linger = sim.Duration(v.scaled("linger.ms", int64(sim.Millisecond)))
	p.BatchNumMessages = v.number("batch.num.messages")
	p.BufferMemory = v.long("queue.buffering.max.kbytes") << 10
	if err := v.chooseLibrdkafkaPartitioner(p); err != nil {
		return err
	}
	if problem := v.settleLibrdkafkaDelivery(p); problem != "" {
		return v.refusal("Failed to create producer: " + problem)
	}
	p.MaxBlock = p.DeliveryTimeout // a record waits for its topic in the queue, not in the call that sends it
	return nil
}

// chooseLibrdkafkaPartitioner reads names such as murmur2_random: a hash, and whether keyless records go elsewhere.
func (v *values) chooseLibrdkafkaPartitioner(p *Producer) error {
	name := v.text("partitioner")
	if valid := v.client.find(v.scope, "partitioner").Choices; !slices.Contains(valid, name) {
		return explain(v.refusal(`Invalid value for configuration property "partitioner": `+name), choices(valid))
	}
	hash, randomKeyless := strings.CutSuffix(name, "_random")
	p.StickyPartitioningLinger = v.duration("sticky.partitioning.linger.ms")
	switch hash {
	case "consistent":
		p.Hash, p.EmptyKeyIsKeyless = partitioner.CRC32, randomKeyless
	case "fnv1a":
		p.Hash = partitioner.FNV1a
	case "random":
		p.IgnoreKeys, p.Keyless = true, Random
		return nil
	}
	switch {
	case !randomKeyless:
		p.Keyless = HashEmpty
	case p.StickyPartitioningLinger > 0:
		p.Keyless = StickyTime
	default:
		p.Keyless = Random
	}
	return nil
}

// settleLibrdkafkaDelivery adjusts the defaults that depend on other settings, and returns any contradiction.
func (v *values) settleLibrdkafkaDelivery(p *Producer) string {
	const whenIdempotent = " when `enable.idempotence` is true"
	if p.DeliveryTimeout == 0 {
		p.DeliveryTimeout = sim.Millis(math.MaxInt32) // zero means no limit
	}
	if p.TransactionalID != "" {
		switch {
		case v.isSet("enable.idempotence") && !p.EnableIdempotence:
			return "`transactional.id` requires `enable.idempotence=true`"
		case !v.isSet("delivery.timeout.ms"):
			p.DeliveryTimeout = p.TransactionTimeout
		case v.duration("delivery.timeout.ms") > p.TransactionTimeout:
			return "`message.timeout.ms` must be set <= `transaction.timeout.ms`"
		}
		p.EnableIdempotence = true
	}
	if p.EnableIdempotence {
		switch {
		case v.isSet("max.in.flight.requests.per.connection") && p.MaxInFlight > idempotentInFlight:
			return "`max.in.flight` must be set <= 5" + whenIdempotent
		case p.Retries == 0:
			return "`retries` must be set >= 1" + whenIdempotent
		case p.Acks != AcksAll:
			return "`acks` must be set to `all`" + whenIdempotent
		}
		p.MaxInFlight = min(p.MaxInFlight, idempotentInFlight)
	}
	if p.DeliveryTimeout <= p.Linger {
		if v.isSet("linger.ms") {
			return "`message.timeout.ms` must be greater than `linger.ms`"
		}
		p.Linger = p.DeliveryTimeout - sim.Millisecond/10
	}
	return ""
}

func librdkafkaConsumer(v *values, c *Consumer) error {
	const failed = "Failed to create consumer: "
	c.MaxPollRecords = 1
	c.AutoCommitInBackground = true
	c.StoreAfterProcessing = !v.flag("enable.auto.offset.store")
	if c.GroupProtocol == ConsumerProtocol {
		if at := slices.IndexFunc(classicOnly, v.isSet); at >= 0 {
			return v.refusal(failed + "`" + classicOnly[at] +
				"` is not supported for `group.protocol=consumer` or share consumer. It is defined broker side")
		}
		return nil
	}
	if c.MaxPollInterval < c.SessionTimeout {
		return v.refusal(failed + "`max.poll.interval.ms`must be >= `session.timeout.ms`")
	}
	if slices.Contains(c.PartitionAssignmentStrategy, assignor.CooperativeSticky) && !c.Cooperative() {
		return v.refusal(failed + "All partition.assignment.strategy (" + v.text("partition.assignment.strategy") +
			") assignors must have the same protocol type, online migration between assignors with different protocol " +
			"types is not supported")
	}
	return nil
}
