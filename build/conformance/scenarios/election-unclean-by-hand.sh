# An unclean election brings the partition back without what only the old leader had.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3
producer start p --topic t
producer send p --count 2 --value 'both {n}'
producer flush p
broker stop 3
producer send p --count 3 --value 'leader only {n}'
producer flush p
broker stop 2
broker restart 3
kafka-leader-election.sh --election-type unclean --topic t --partition 0
wait partition t-0 leader is 3
kafka-topics.sh --describe --topic t
producer send p --value new
producer flush p
expect producer p acked is 6
broker start 2
wait partition t-0 isr is 2,3
expect producer p lost is 3
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.offset=true
