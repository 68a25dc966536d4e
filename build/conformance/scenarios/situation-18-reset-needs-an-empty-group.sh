# A reset is refused while a member lives, and does nothing without --execute.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 4 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g lag is 0
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest --execute
expect group g committed t-0 is 5
consumer stop c
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest
expect group g committed t-0 is 5
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest --execute
expect group g committed t-0 is 0
consumer restart c
wait group g lag is 0
show group g processed
show group g duplicates
