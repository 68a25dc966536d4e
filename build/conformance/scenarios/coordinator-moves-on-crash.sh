# The same after a crash, once the broker's session has ended.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1
consumer start c1 --topic t --group g --config auto.offset.reset=earliest --commit after
consumer start c2 --topic t --group g --config auto.offset.reset=earliest --commit after
wait consumer c1 assigned is t-0
wait consumer c2 assigned is t-1
producer start p --topic t
producer send p --count 20 --key 'k{n}' --value x
producer flush p
wait group g lag is 0
broker crash --coordinator-of g
producer send p --count 20 --key 'k{n}' --value y
producer flush p
wait group g processed is 40
wait group g lag is 0
show group g members
show group g generation
show group g duplicates
