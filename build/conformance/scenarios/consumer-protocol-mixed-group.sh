# A live classic group changes over when a member on the broker-side protocol joins.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1
consumer start old --topic t --group g
wait consumer old assigned is t-0,t-1
consumer start new --topic t --group g --config group.protocol=consumer
sleep 20s
show consumer new error
show group g members
kafka-consumer-groups.sh --list --type
