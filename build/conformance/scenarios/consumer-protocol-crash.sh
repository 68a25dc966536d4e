# A crashed member's partitions wait for the broker's session timeout, while the other member reads on.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1
consumer start c1 --topic t --group g --config group.protocol=consumer --config auto.offset.reset=earliest --commit after
consumer start c2 --topic t --group g --config group.protocol=consumer --config auto.offset.reset=earliest --commit after
wait group g members is 2
wait group g idle is 0
wait group g state is Stable
consumer crash c2
producer start p --topic t
producer send p --partition 0 --count 3 --value x
producer send p --partition 1 --count 3 --value x
sleep 30s
show consumer c1 processed
show group g members
wait consumer c1 processed is 6 --timeout 30s
show group g members
