# The new coordinator knows the group as it last was when stable, and the rebalance is held again.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1
producer start p --topic t
consumer start c2 --topic t --group g --config auto.offset.reset=earliest --commit after --work 30s
wait consumer c2 assigned is t-0,t-1
producer send p --partition 0 --value slow
sleep 2s
consumer start c1 --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g state is PreparingRebalance
broker stop --coordinator-of g
wait consumer c1 assigned is t-0
wait group g state is Stable
show group g members
show consumer c2 assigned
show group g committed t-0
show group g duplicates
show group g generation
