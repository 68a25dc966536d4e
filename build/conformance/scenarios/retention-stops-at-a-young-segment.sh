# Retention works from the front, so one young segment shields the old ones behind it.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config segment.bytes=1048576 --config retention.ms=-1
producer start p --topic t
producer send p --value old --size 600000 --timestamp=-2h --sync
producer send p --value young --size 600000 --sync
producer send p --value old --size 600000 --timestamp=-2h --sync
producer flush p
show partition t-0 segments
kafka-configs.sh --alter --topic t --add-config retention.ms=3600000
wait partition t-0 start is 1
sleep 3s
show partition t-0 offsets
