# Members join and leave one at a time; those who stay keep what they can.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --partitions 6 --replication-factor 3
consumer start c1 --topic t --group g --config group.protocol=consumer
wait consumer c1 assigned is t-0,t-1,t-2,t-3,t-4,t-5
consumer start c2 --topic t --group g --config group.protocol=consumer
wait consumer c2 assigned not -
wait group g state is Stable
show consumer c1 assigned #~ any-numbers
show consumer c2 assigned #~ any-numbers
consumer start c3 --topic t --group g --config group.protocol=consumer
wait consumer c3 assigned not -
wait group g state is Stable
sleep 1s
show consumer c1 assigned #~ any-numbers
show consumer c3 assigned #~ any-numbers
show group g generation
consumer stop c1
sleep 8s
show consumer c2 assigned #~ any-numbers
show group g generation
