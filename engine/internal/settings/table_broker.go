package settings

const (
	maxInt  = "2147483647"
	maxLong = "9223372036854775807"
)

var brokerTable = table(ScopeBroker,
	define(Int, "num.partitions", "1").atLeast(1),
	define(Int, "default.replication.factor", "1"),
	define(Boolean, "auto.create.topics.enable", "true"),
	define(Boolean, "delete.topic.enable", "true"),
	define(List, "advertised.listeners", ""),
	define(Int, "fetch.max.bytes", "57671680").atLeast(1024),

	// Defaults for topics.
	define(List, "log.cleanup.policy", "delete").oneOf("compact", "delete"),
	define(Long, "log.retention.ms", ""),
	define(Int, "log.retention.minutes", ""),
	define(Int, "log.retention.hours", "168"),
	define(Long, "log.retention.bytes", "-1"),
	define(Int, "log.segment.bytes", "1073741824").atLeast(1<<20),
	define(Long, "log.roll.ms", ""),
	define(Int, "log.roll.hours", "168").atLeast(1),
	define(Int, "message.max.bytes", "1048588").atLeast(0),
	define(Int, "min.insync.replicas", "1").atLeast(1),
	define(Boolean, "unclean.leader.election.enable", "false"),
	define(Double, "log.cleaner.min.cleanable.ratio", "0.5").between(0, 1),
	define(Long, "log.cleaner.delete.retention.ms", "86400000").atLeast(0),
	define(Long, "log.cleaner.min.compaction.lag.ms", "0").atLeast(0),
	define(Long, "log.cleaner.max.compaction.lag.ms", maxLong).atLeast(1),
	define(String, "log.message.timestamp.type", "CreateTime").oneOf("CreateTime", "LogAppendTime"),
	define(Long, "log.message.timestamp.before.max.ms", maxLong).atLeast(0),
	define(Long, "log.message.timestamp.after.max.ms", "3600000").atLeast(0),

	// Retention and compaction.
	define(Long, "log.initial.task.delay.ms", "30000").atLeast(0).hidden(),
	define(Long, "log.retention.check.interval.ms", "300000").atLeast(1),
	define(Boolean, "log.cleaner.enable", "true"),
	define(Long, "log.cleaner.backoff.ms", "15000").atLeast(0).simulatedFrom(1),

	// Replication and elections.
	define(Long, "replica.lag.time.max.ms", "30000").simulatedFrom(2),
	define(Int, "replica.fetch.wait.max.ms", "500").simulatedFrom(1),
	define(Int, "replica.fetch.backoff.ms", "1000").atLeast(0).simulatedFrom(1),
	define(Int, "replica.fetch.max.bytes", "1048576").atLeast(0),
	define(Int, "broker.heartbeat.interval.ms", "2000").simulatedFrom(1),
	define(Int, "broker.session.timeout.ms", "9000").simulatedFrom(1),
	define(Boolean, "auto.leader.rebalance.enable", "true"),
	define(Long, "leader.imbalance.check.interval.seconds", "300").atLeast(1),
	define(Long, "unclean.leader.election.interval.ms", "300000").atLeast(1).hidden(),

	// Groups.
	define(Int, "offsets.topic.num.partitions", "50").atLeast(1),
	define(Short, "offsets.topic.replication.factor", "3").atLeast(1),
	define(Int, "offsets.topic.segment.bytes", "104857600").atLeast(1),
	define(Int, "offsets.commit.timeout.ms", "5000").atLeast(1),
	define(Int, "offsets.retention.minutes", "10080").atLeast(1),
	define(Long, "offsets.retention.check.interval.ms", "600000").atLeast(1),
	define(Int, "group.initial.rebalance.delay.ms", "3000").simulatedFrom(0),
	define(Int, "group.min.session.timeout.ms", "6000"),
	define(Int, "group.max.session.timeout.ms", "1800000"),
	define(Int, "group.max.size", maxInt).atLeast(1),
	define(Int, "group.consumer.session.timeout.ms", "45000").atLeast(1),
	define(Int, "group.consumer.min.session.timeout.ms", "45000").atLeast(1),
	define(Int, "group.consumer.max.session.timeout.ms", "60000").atLeast(1),
	define(Int, "group.consumer.heartbeat.interval.ms", "5000").atLeast(1),
	define(Int, "group.consumer.min.heartbeat.interval.ms", "5000").atLeast(1),
	define(Int, "group.consumer.max.heartbeat.interval.ms", "15000").atLeast(1),
	define(Int, "group.consumer.assignment.interval.ms", "1000").atLeast(0),
	define(Int, "group.consumer.min.assignment.interval.ms", "0").atLeast(0),
	define(Int, "group.consumer.max.assignment.interval.ms", "15000").atLeast(0),
	define(Int, "group.consumer.max.size", maxInt).atLeast(1),
	define(List, "group.consumer.assignors", "uniform,range").offering("uniform", "range").notEmpty(),

	// Transactions.
	define(Int, "transaction.state.log.num.partitions", "50").atLeast(1),
	define(Short, "transaction.state.log.replication.factor", "3").atLeast(1),
	define(Int, "transaction.state.log.min.isr", "2").atLeast(1),
	define(Int, "transaction.state.log.segment.bytes", "104857600").atLeast(1),
	define(Int, "transaction.max.timeout.ms", "900000").atLeast(1),
	define(Int, "transaction.abort.timed.out.transaction.cleanup.interval.ms", "10000").atLeast(1),
)
