# retention.ms applies to a compacted topic only if its policy includes delete.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config cleanup.policy=compact --config segment.ms=60000 --config retention.ms=600000
producer start p --topic t
producer send p --count 4 --key 'k{n%2}' --value 'v{n}' --timestamp=-30m --sync
producer send p --key other --value new --sync
producer send p --value keyless
producer flush p
show producer p error
wait partition t-0 offsets is 2,3,4
sleep 3s
show partition t-0 start
kafka-configs.sh --alter --topic t --add-config 'cleanup.policy=[compact,delete]'
wait partition t-0 start is 4
show partition t-0 offsets
