# Range starts again at the first member for each topic; round-robin does not.
cluster --brokers 1
kafka-topics.sh --create --topic a
kafka-topics.sh --create --topic b
consumer start r1 --topic a --topic b --group range
consumer start r2 --topic a --topic b --group range
consumer start d1 --topic a --topic b --group dealt --config partition.assignment.strategy=org.apache.kafka.clients.consumer.RoundRobinAssignor
consumer start d2 --topic a --topic b --group dealt --config partition.assignment.strategy=org.apache.kafka.clients.consumer.RoundRobinAssignor
wait consumer r1 assigned not -
wait consumer d1 assigned not -
wait consumer d2 assigned not -
show consumer r1 assigned
show consumer r2 assigned
show consumer d1 assigned
show consumer d2 assigned
kafka-consumer-groups.sh --describe --all-groups --state
