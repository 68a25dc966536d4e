# With unclean.leader.election.enable the first replica back leads, and a consumer ahead of it moves back.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3 --config unclean.leader.election.enable=true
producer start p --topic t
consumer start c --assign t-0 --config auto.offset.reset=earliest
producer send p --count 2 --value 'both {n}'
producer flush p
broker stop 3
producer send p --count 3 --value 'leader only {n}'
wait consumer c processed is 5
broker stop 2
broker start 3
wait partition t-0 leader is 3
wait consumer c position t-0 is 2
producer send p --value new
wait consumer c processed is 6
show consumer c offsets t-0
show producer p lost
