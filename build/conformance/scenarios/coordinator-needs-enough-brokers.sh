# Groups cannot work until __consumer_offsets can have its three replicas.
cluster --brokers 2 --config offsets.topic.replication.factor=3
kafka-topics.sh --create --topic t --replica-assignment 1
echo x | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest
sleep 10s
show consumer c processed
show consumer c error
kafka-topics.sh --list
broker add
wait consumer c processed is 1
kafka-topics.sh --list
