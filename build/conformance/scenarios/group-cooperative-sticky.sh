# A cooperative join takes two generations, and moves only what must move.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 4
consumer start c1 --topic t --group g --config partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor
wait consumer c1 assigned not -
consumer start c2 --topic t --group g --config partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor
wait consumer c2 assigned not -
show consumer c1 assigned
show consumer c2 assigned
show group g generation
kafka-consumer-groups.sh --describe --group g --state
consumer stop c1
wait consumer c2 assigned is t-0,t-1,t-2,t-3
show group g generation
