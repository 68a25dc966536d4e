# Members of a group share the records; groups each get them all.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
consumer start a1 --topic t --group shared --config auto.offset.reset=earliest
consumer start a2 --topic t --group shared --config auto.offset.reset=earliest
consumer start b --topic t --group b --config auto.offset.reset=earliest
consumer start c --topic t --group c --config auto.offset.reset=earliest
wait consumer a1 assigned is t-0
wait consumer a2 assigned is t-1
producer start p --topic t
producer send p --partition 0 --count 3 --value x
producer send p --partition 1 --count 3 --value y
wait group shared processed is 6
wait group b processed is 6
wait group c processed is 6
show consumer a1 processed
show consumer a2 processed
