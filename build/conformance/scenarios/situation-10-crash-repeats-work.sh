# What was processed after the last commit is processed again.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 9 | kafka-console-producer.sh --topic t
consumer start a --topic t --group g --config auto.offset.reset=earliest --poll manual --config max.poll.records=7 --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait consumer a assigned is t-0
consumer poll a
consumer commit a t-0 4
consumer crash a
consumer start b --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g lag is 0
show consumer a offsets t-0
show consumer b offsets t-0
expect group g processed is 13
expect group g duplicates is 3
