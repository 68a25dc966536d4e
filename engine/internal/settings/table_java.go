package settings

import "math"

const serialization = "org.apache.kafka.common.serialization."

// Keys and values are text here, so only the classes that leave text as it is are accepted.
var (
	serializers   = []string{serialization + "StringSerializer", serialization + "ByteArraySerializer"}
	deserializers = []string{serialization + "StringDeserializer", serialization + "ByteArrayDeserializer"}
)

var javaProducerTable = table(ScopeProducer,
	define(String, "client.id", ""),
	define(String, "acks", "all").oneOf("all", "-1", "0", "1"),
	define(Boolean, "enable.idempotence", "true"),
	define(Int, "retries", maxInt).between(0, math.MaxInt32),
	define(Int, "max.in.flight.requests.per.connection", "5").atLeast(1),
	define(Int, "batch.size", "16384").atLeast(0),
	define(Long, "linger.ms", "5").atLeast(0),
	define(Long, "buffer.memory", "33554432").atLeast(0),
	define(Int, "max.request.size", "1048576").atLeast(0),
	define(Long, "max.block.ms", "60000").atLeast(0),
	define(Int, "delivery.timeout.ms", "120000").atLeast(0),
	define(Int, "request.timeout.ms", "30000").atLeast(0).simulatedFrom(1),
	define(Long, "retry.backoff.ms", "100").atLeast(0),
	define(Long, "retry.backoff.max.ms", "1000").atLeast(0),
	define(Long, "metadata.max.age.ms", "300000").atLeast(0),
	define(String, "transactional.id", "").notEmpty(),
	define(Int, "transaction.timeout.ms", "60000"),
	define(Class, "partitioner.class", "").offering("round-robin", "xxhash"),
	define(Boolean, "partitioner.ignore.keys", "false"),

	define(List, "bootstrap.servers", "").harmless(),
	define(Class, "key.serializer", "").offering(serializers...).harmless(),
	define(Class, "value.serializer", "").offering(serializers...).harmless(),
)

var javaConsumerTable = table(ScopeConsumer,
	define(String, "client.id", ""),
	define(String, "group.id", ""),
	define(String, "group.instance.id", "").notEmpty(),
	define(String, "group.protocol", "classic").oneOf("consumer", "classic").inAnyCase(),
	define(String, "group.remote.assignor", "").offering("uniform", "range"),
	define(List, "partition.assignment.strategy", "range,cooperative-sticky").
		offering("range", "roundrobin", "sticky", "cooperative-sticky"),
	define(Int, "session.timeout.ms", "45000"),
	define(Int, "heartbeat.interval.ms", "3000").simulatedFrom(1),
	define(Int, "max.poll.interval.ms", "300000").atLeast(1),
	define(Int, "max.poll.records", "500").atLeast(1),
	define(String, "auto.offset.reset", "latest").offering("latest", "earliest", "none", "by_duration:PT1H"),
	define(String, "isolation.level", "read_uncommitted").oneOf("read_committed", "read_uncommitted"),
	define(Boolean, "enable.auto.commit", "true"),
	define(Int, "auto.commit.interval.ms", "5000").atLeast(0),
	define(Int, "fetch.min.bytes", "1").atLeast(0),
	define(Int, "fetch.max.bytes", "52428800").atLeast(0),
	define(Int, "max.partition.fetch.bytes", "1048576").atLeast(0),
	define(Int, "fetch.max.wait.ms", "500").atLeast(0),
	define(Boolean, "allow.auto.create.topics", "true"),
	define(Long, "metadata.max.age.ms", "300000").atLeast(0),
	define(Int, "request.timeout.ms", "30000").atLeast(0).simulatedFrom(1),
	define(Int, "default.api.timeout.ms", "60000").atLeast(0),
	define(Long, "retry.backoff.ms", "100").atLeast(0),
	define(Long, "retry.backoff.max.ms", "1000").atLeast(0),

	define(List, "bootstrap.servers", "").harmless(),
	define(Class, "key.deserializer", "").offering(deserializers...).harmless(),
	define(Class, "value.deserializer", "").offering(deserializers...).harmless(),
)
