# With one replica, a stopped broker takes its partition with it, and keys do not go elsewhere.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 3,1
producer start p --topic t --config request.timeout.ms=2000 --config delivery.timeout.ms=5000
producer send p --key a --value stored
producer flush p
broker stop 3
wait partition t-0 leader is -
kafka-topics.sh --describe --topic t
kafka-topics.sh --describe --topic t --unavailable-partitions
producer restart p
producer send p --key a --value stuck
producer send p --count 4 --value keyless
producer flush p
show producer p acked
show producer p error
show partition t-1 end
! kafka-leader-election.sh --election-type unclean --topic t --partition 0
broker start 3
wait partition t-0 leader is 3
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
