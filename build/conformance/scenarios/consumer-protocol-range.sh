# The broker's range assignor gives one member the same partition number of each topic.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic a
kafka-topics.sh --create --topic b
consumer start r1 --topic a --topic b --group range --config group.protocol=consumer --config group.remote.assignor=range
consumer start r2 --topic a --topic b --group range --config group.protocol=consumer --config group.remote.assignor=range
consumer start u1 --topic a --topic b --group uniform --config group.protocol=consumer
consumer start u2 --topic a --topic b --group uniform --config group.protocol=consumer
wait group range members is 2
wait group uniform members is 2
sleep 15s
show group range idle
show group uniform idle
kafka-consumer-groups.sh --describe --all-groups --state #~ any-brokers
consumer start odd --topic a --group range --config group.protocol=consumer --config group.remote.assignor=sticky
wait consumer odd error not -
show consumer odd error
