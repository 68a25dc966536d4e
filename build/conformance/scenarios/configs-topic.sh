# Setting, showing and removing a topic's overrides.
cluster --brokers 1
kafka-topics.sh --create --topic t
kafka-topics.sh --create --topic u --config segment.ms=60000
kafka-configs.sh --describe --entity-type topics --entity-name t
kafka-configs.sh --alter --entity-type topics --entity-name t --add-config retention.ms=3600000
kafka-configs.sh --describe --topic t
kafka-configs.sh --alter --topic t --add-config 'cleanup.policy=[compact,delete],min.insync.replicas=2,segment.bytes=2000000,max.message.bytes=5000,retention.bytes=1000000'
kafka-configs.sh --describe --topic t
kafka-topics.sh --describe --topic t
kafka-configs.sh --alter --topic t --delete-config retention.ms,cleanup.policy --add-config min.cleanable.dirty.ratio=0.01,message.timestamp.type=LogAppendTime,unclean.leader.election.enable=true,delete.retention.ms=100,min.compaction.lag.ms=1,max.compaction.lag.ms=100000
kafka-configs.sh --describe --topic t
kafka-topics.sh --describe --topic t
kafka-configs.sh --alter --topic u --delete-config retention.ms
kafka-configs.sh --describe --topic u
