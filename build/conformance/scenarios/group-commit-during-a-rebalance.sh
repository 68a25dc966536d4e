# A member that is still at work holds the rebalance up, and its commit counts, so nothing is repeated.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1
producer start p --topic t
consumer start c2 --topic t --group g --config auto.offset.reset=earliest --commit after --work 15s
wait consumer c2 assigned is t-0,t-1
producer send p --partition 0 --value slow
sleep 2s
consumer start c1 --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g state is PreparingRebalance
show group g processed
wait consumer c1 assigned is t-0
wait group g state is Stable
show consumer c2 error
show group g committed t-0
show group g processed
show group g generation
