# A replica that fell behind is not elected, even when it is the only one alive.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3
producer start p --topic t
producer send p --count 2 --value 'both {n}'
producer flush p
broker stop 3
producer send p --count 2 --value 'leader only {n}'
producer flush p
broker stop 2
broker restart 3
sleep 3s
kafka-topics.sh --describe --topic t
broker start 2
wait partition t-0 isr is 2,3
show partition t-0 leader
expect producer p lost is 0
