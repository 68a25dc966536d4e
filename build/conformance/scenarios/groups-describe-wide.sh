# Long names widen the columns; idle and static members; several topics and groups.
cluster --brokers 1
kafka-topics.sh --create --topic a-topic-with-a-rather-long-name-indeed
kafka-topics.sh --create --topic b --partitions 2
seq 1 3 | kafka-console-producer.sh --topic a-topic-with-a-rather-long-name-indeed
consumer start the-first-consumer-of-all --topic a-topic-with-a-rather-long-name-indeed --topic b --group a-group-with-a-rather-long-name-too --config auto.offset.reset=earliest --config auto.commit.interval.ms=500 --config group.instance.id=host-1
consumer start x1 --topic a-topic-with-a-rather-long-name-indeed --group g --config auto.offset.reset=earliest --commit after
consumer start x2 --topic a-topic-with-a-rather-long-name-indeed --group g --config auto.offset.reset=earliest --commit after
wait group a-group-with-a-rather-long-name-too lag is 0
wait group g lag is 0
kafka-consumer-groups.sh --describe --group a-group-with-a-rather-long-name-too
kafka-consumer-groups.sh --describe --group a-group-with-a-rather-long-name-too --members
kafka-consumer-groups.sh --describe --group a-group-with-a-rather-long-name-too --members --verbose
kafka-consumer-groups.sh --describe --group a-group-with-a-rather-long-name-too --state
kafka-consumer-groups.sh --describe --group g
kafka-consumer-groups.sh --describe --group g --members --verbose #~ any-order
kafka-consumer-groups.sh --describe --all-groups
kafka-consumer-groups.sh --describe --group g --group a-group-with-a-rather-long-name-too --state
kafka-consumer-groups.sh --list --state #~ any-order
