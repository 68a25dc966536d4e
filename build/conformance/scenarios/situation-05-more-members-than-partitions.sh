# One partition feeds one member of a group.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start c1 --topic t --group g --config auto.offset.reset=earliest --commit after
consumer start c2 --topic t --group g --config auto.offset.reset=earliest --commit after
consumer start c3 --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g members is 3
wait group g state is Stable
seq 1 6 | kafka-console-producer.sh --topic t
wait group g lag is 0
show consumer c1 processed
show consumer c2 processed
show consumer c3 processed
expect group g idle is 2
