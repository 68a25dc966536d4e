# The cleaner leaves a log alone until enough of it is dirty.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config cleanup.policy=compact --config segment.ms=60000
producer start p --topic t
producer send p --count 20 --key 'k{n%10}' --value 'v{n}' --size 100 --timestamp=-30m --sync
producer send p --key k0 --value again --size 100 --timestamp=-20m --sync
producer flush p
wait partition t-0 records is 11
producer send p --key k1 --value again --size 100 --timestamp=-10m --sync
producer flush p
sleep 4s
show partition t-0 offsets
kafka-configs.sh --alter --topic t --add-config min.cleanable.dirty.ratio=0.05
wait partition t-0 records is 11
show partition t-0 offsets
