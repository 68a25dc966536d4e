# On the broker-side protocol the newcomer with a taken instance id is the one refused.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
consumer start first --topic t --group g --config group.protocol=consumer --config group.instance.id=one
wait consumer first assigned is t-0
consumer start second --topic t --group g --config group.protocol=consumer --config group.instance.id=one
wait consumer second error not -
show consumer second error
consumer stop first
show group g members
consumer restart second
wait consumer second assigned is t-0
show group g members
