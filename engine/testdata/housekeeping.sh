# Long quiet stretches, ended by retention, compaction, a scheduled job and background jobs.
cluster --brokers 2 --start 2030-06-01T12:00:00Z
kafka-topics.sh --create --topic events --config retention.ms=1200000
kafka-topics.sh --create --topic latest --config cleanup.policy=compact --config segment.ms=60000
printf '%s:%s\n' a 1 b 1 a 2 | kafka-console-producer.sh --topic latest --reader-property parse.key=true --reader-property key.separator=:
seq 1 20 | kafka-console-producer.sh --topic events
consumer start nightly --topic events --group reports --every 10m --takes 90s --config auto.offset.reset=earliest
consumer start by-hand --assign events-0 --group manual --poll manual --client kafka-python --config auto_offset_reset=earliest
consumer poll by-hand
consumer commit by-hand events-0 7
kafka-console-consumer.sh --topic latest --from-beginning --max-messages 4 > seen.txt &
producer start p --topic latest --client librdkafka
sleep 5m && producer send p --key b --tombstone &
wait
expect topic latest keys is 2 and tombstones is 1
wait topic events records is 0 --timeout 1h
expect partition latest-0 offsets is 1,2,3
expect group manual committed events-0 is 7
expect group reports processed is 20
sleep 40m
cat seen.txt
