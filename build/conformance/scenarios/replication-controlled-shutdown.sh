# A stopping leader hands over to the next replica in list order, and does not get the lead back by itself.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:3:2,2:1:3
producer start p --topic t
producer send p --partition 0 --count 3 --value 'before {n}'
producer flush p
broker stop 1
wait partition t-0 leader not 1 --timeout 4s
kafka-topics.sh --describe --topic t
kafka-topics.sh --describe --topic t --under-replicated-partitions
producer send p --partition 0 --count 3 --value 'after {n}'
producer flush p
show producer p failed
! kafka-leader-election.sh --election-type preferred --topic t --partition 0
broker start 1
wait partition t-0 isr is 1,2,3
wait partition t-1 isr is 1,2,3
sleep 1s
kafka-topics.sh --describe --topic t
kafka-leader-election.sh --election-type preferred --topic t --partition 0
wait partition t-0 leader is 1
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.epoch=true
