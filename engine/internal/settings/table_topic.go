package settings

// topicTable has every topic setting of Kafka, because describing a topic lists them all.
var topicTable = table(ScopeTopic,
	define(List, "cleanup.policy", "delete").oneOf("compact", "delete").from("log.cleanup.policy"),
	define(Long, "retention.ms", "604800000").atLeast(-1).
		from("log.retention.ms", "log.retention.minutes", "log.retention.hours"),
	define(Long, "retention.bytes", "-1").from("log.retention.bytes"),
	define(Int, "segment.bytes", "1073741824").atLeast(1<<20).from("log.segment.bytes"),
	define(Int, "internal.segment.bytes", "").simulatedFrom(1).hidden(),
	define(Long, "segment.ms", "604800000").atLeast(1).from("log.roll.ms", "log.roll.hours"),
	define(Int, "max.message.bytes", "1048588").atLeast(0).from("message.max.bytes"),
	define(Int, "min.insync.replicas", "1").atLeast(1).from("min.insync.replicas"),
	define(Boolean, "unclean.leader.election.enable", "false").from("unclean.leader.election.enable"),
	define(Double, "min.cleanable.dirty.ratio", "0.5").between(0, 1).from("log.cleaner.min.cleanable.ratio"),
	define(Long, "delete.retention.ms", "86400000").atLeast(0).from("log.cleaner.delete.retention.ms"),
	define(Long, "min.compaction.lag.ms", "0").atLeast(0).from("log.cleaner.min.compaction.lag.ms"),
	define(Long, "max.compaction.lag.ms", maxLong).atLeast(1).from("log.cleaner.max.compaction.lag.ms"),
	define(String, "message.timestamp.type", "CreateTime").oneOf("CreateTime", "LogAppendTime").
		from("log.message.timestamp.type"),
	define(Long, "message.timestamp.before.max.ms", maxLong).atLeast(0).from("log.message.timestamp.before.max.ms"),
	define(Long, "message.timestamp.after.max.ms", "3600000").atLeast(0).from("log.message.timestamp.after.max.ms"),

	define(String, "compression.type", "producer").oneOf("uncompressed", "zstd", "lz4", "snappy", "gzip", "producer").
		from("compression.type").listed(),
	define(Int, "compression.gzip.level", "-1").from("compression.gzip.level").listed(),
	define(Int, "compression.lz4.level", "9").between(1, 17).from("compression.lz4.level").listed(),
	define(Int, "compression.zstd.level", "3").between(-131072, 22).from("compression.zstd.level").listed(),
	define(Boolean, "errors.deadletterqueue.group.enable", "false").listed(),
	define(Long, "file.delete.delay.ms", "60000").atLeast(0).from("log.segment.delete.delay.ms").listed(),
	define(Long, "flush.messages", maxLong).atLeast(1).from("log.flush.interval.messages").listed(),
	define(Long, "flush.ms", maxLong).atLeast(0).from("log.flush.interval.ms", "log.flush.scheduler.interval.ms").listed(),
	define(List, "follower.replication.throttled.replicas", "").listed(),
	define(List, "leader.replication.throttled.replicas", "").listed(),
	define(Int, "index.interval.bytes", "4096").atLeast(0).from("log.index.interval.bytes").listed(),
	define(Long, "local.retention.bytes", "-2").atLeast(-2).from("log.local.retention.bytes").listed(),
	define(Long, "local.retention.ms", "-2").atLeast(-2).from("log.local.retention.ms").listed(),
	define(Int, "max.decompressed.message.bytes", "2147483639").between(1, 2147483639).
		from("max.decompressed.message.bytes").listed(),
	define(Boolean, "preallocate", "false").from("log.preallocate").listed(),
	define(Long, "remote.copy.lag.bytes", "-1").atLeast(-1).from("log.remote.copy.lag.bytes").listed(),
	define(Long, "remote.copy.lag.ms", "0").atLeast(-1).from("log.remote.copy.lag.ms").listed(),
	define(Boolean, "remote.log.copy.disable", "false").listed(),
	define(Boolean, "remote.log.delete.on.disable", "false").listed(),
	define(Boolean, "remote.storage.enable", "false").listed(),
	define(Int, "segment.index.bytes", "10485760").atLeast(4).from("log.index.size.max.bytes").listed(),
	define(Long, "segment.jitter.ms", "0").atLeast(0).from("log.roll.jitter.ms", "log.roll.jitter.hours").listed(),
)
