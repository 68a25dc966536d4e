# A segment goes only if at least retention.bytes would remain.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config segment.bytes=1048576
producer start p --topic t
producer send p --count 35 --value 'v{n}' --size 100000 --sync
producer flush p
show partition t-0 segments
kafka-configs.sh --alter --topic t --add-config retention.bytes=1600000
wait partition t-0 start above 0
sleep 3s
show partition t-0 start
show partition t-0 segments
kafka-configs.sh --alter --topic t --add-config retention.bytes=1
wait partition t-0 start above 20
sleep 3s
show partition t-0 start
show partition t-0 end
