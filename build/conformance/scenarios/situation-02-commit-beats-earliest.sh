# auto.offset.reset and --from-beginning count only where there is no commit.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 4 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g committed t-0 is 5
consumer stop c
seq 5 6 | kafka-console-producer.sh --topic t
kafka-console-consumer.sh --topic t --group g --from-beginning --command-property enable.auto.commit=false
consumer restart c
wait group g committed t-0 is 7
show consumer c offsets t-0
kafka-console-consumer.sh --topic t --group new --from-beginning
