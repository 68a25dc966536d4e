# A member that shares no assignor with the group is turned away.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
consumer start c1 --topic t --group g
wait consumer c1 assigned not -
consumer start c2 --topic t --group g --config partition.assignment.strategy=org.apache.kafka.clients.consumer.RoundRobinAssignor
wait consumer c2 error not -
show consumer c2 error
show group g members
show group g generation
