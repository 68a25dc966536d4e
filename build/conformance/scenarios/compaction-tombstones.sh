# A tombstone removes older values at one cleaning, and goes itself at a later one.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config cleanup.policy=compact --config segment.ms=60000 --config delete.retention.ms=1000 --config min.cleanable.dirty.ratio=0.01
producer start p --topic t
producer send p --key a --value 1 --timestamp=-30m
producer send p --key b --value 1 --timestamp=-30m
producer send p --key a --tombstone --timestamp=-30m
producer send p --key b --value '' --timestamp=-30m
producer flush p
producer send p --key c --value 1 --timestamp=-20m
producer flush p
wait partition t-0 records is 3
sleep 4s
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.key=true --formatter-property print.offset=true
producer send p --key d --value 1 --timestamp=-10m
producer flush p
wait partition t-0 offsets is 3,4,5
show partition t-0 start
