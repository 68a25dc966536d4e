# The cleaner drops aborted records, which displace nothing, and stops at an open transaction.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config segment.bytes=1048576
producer start plain --topic t
producer start p --topic t --config transactional.id=compaction-and-transactions --config transaction.timeout.ms=300000
producer send plain --key a --value kept
producer flush plain
producer begin p
producer send p --key a --value aborted
producer flush p
producer abort p
wait partition t-0 end is 3
producer send plain --count 2 --key b --value big --size 600000 --sync
producer flush plain
producer begin p
producer send p --key c --value open
producer flush p
producer send plain --count 3 --key b --value big --size 600000 --sync
producer flush plain
show partition t-0 segments
kafka-configs.sh --alter --topic t --add-config cleanup.policy=compact,min.cleanable.dirty.ratio=0.01
wait partition t-0 records below 8
sleep 3s
show partition t-0 offsets
producer commit p
wait partition t-0 records below 6
sleep 3s
show partition t-0 offsets
