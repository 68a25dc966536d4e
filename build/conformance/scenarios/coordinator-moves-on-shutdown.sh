# A group's members and commits move with its partition of __consumer_offsets.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
seq 0 4 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g committed t-0 is 5
broker stop --coordinator-of g
show group g committed t-0
seq 5 6 | kafka-console-producer.sh --topic t
wait group g committed t-0 is 7
show group g state
show group g generation
show group g duplicates
