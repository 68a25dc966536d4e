# Nothing is cleaned until a later write rolls the segment, and then a key is still there twice.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic t --config cleanup.policy=compact --config segment.ms=10000
printf 'a\t1\nb\t1\na\t2\na\t3\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true
sleep 13s
show partition t-0 offsets
printf 'a\t4\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true
wait partition t-0 records is 3
show partition t-0 offsets
kafka-get-offsets.sh --topic t --time earliest
kafka-get-offsets.sh --topic t
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.key=true --formatter-property print.offset=true
kafka-console-consumer.sh --topic t --partition 0 --offset 2 --max-messages 1 --formatter-property print.offset=true
