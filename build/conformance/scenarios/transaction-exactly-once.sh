# A copier crashes in mid-batch. With a transaction its readers see each record once.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic in --replica-assignment 1:2:3
kafka-topics.sh --create --topic out --replica-assignment 2:3:1
seq 0 5 | kafka-console-producer.sh --topic in
consumer start copier --topic in --group g --forward-to out --transactional-id exactly-once --work 3s --config max.poll.records=3 --config auto.offset.reset=earliest --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait partition out-0 records is 4
consumer crash copier
show group g committed in-0
consumer restart copier --work 0s
wait group g lag is 0
wait partition out-0 last-stable is 10
kafka-console-consumer.sh --topic out --partition 0 --from-beginning --isolation-level read_committed
kafka-console-consumer.sh --topic out --partition 0 --from-beginning
