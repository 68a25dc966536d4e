# min.compaction.lag.ms holds cleaning back; max.compaction.lag.ms forces a roll and a cleaning.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic held --config cleanup.policy=compact --config segment.ms=60000 --config min.compaction.lag.ms=3600000
kafka-topics.sh --create --topic forced --config cleanup.policy=compact --config min.cleanable.dirty.ratio=1 --config max.compaction.lag.ms=60000
producer start p --topic held
producer start q --topic forced
producer send p --count 3 --key k --value 'v{n}' --timestamp=-30m --sync
producer send p --key k --value last --sync
producer send q --count 3 --key k --value 'v{n}' --timestamp=-30m
producer flush q
producer send q --key k --value last
producer flush p
producer flush q
wait partition forced-0 records below 4
sleep 3s
show partition forced-0 offsets
show partition held-0 offsets
kafka-configs.sh --alter --topic held --add-config min.compaction.lag.ms=600000
wait partition held-0 offsets is 2,3
