# The same copier without a transaction writes a record twice.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic in --replica-assignment 1:2:3
kafka-topics.sh --create --topic out --replica-assignment 2:3:1
seq 0 5 | kafka-console-producer.sh --topic in
consumer start copier --topic in --group g --forward-to out --commit after --work 3s --config max.poll.records=3 --config auto.offset.reset=earliest --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait partition out-0 records is 4
consumer crash copier
consumer restart copier --work 0s
wait group g lag is 0
kafka-console-consumer.sh --topic out --partition 0 --from-beginning --isolation-level read_committed
