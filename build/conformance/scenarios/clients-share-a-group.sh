# The three clients agree on the range assignor, and share one group by their client ids.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 4
consumer start a --topic t --group g --client librdkafka
wait group g members is 1
consumer start b --topic t --group g --client kafka-python
wait group g members is 2
consumer start c --topic t --group g
wait group g members is 3
wait consumer c assigned not -
wait group g state is Stable
kafka-consumer-groups.sh --describe --group g --state
show consumer c assigned
