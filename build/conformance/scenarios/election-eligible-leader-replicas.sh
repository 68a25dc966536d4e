# A replica that left the ISR while the high watermark stood still is safe to elect.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3 --config min.insync.replicas=2
producer start all --topic t
producer start one --topic t --config acks=1
producer send all --count 3 --value 'safe {n}'
producer flush all
broker stop 3
wait partition t-0 isr is 2
kafka-topics.sh --describe --topic t
producer send one --value hidden
producer flush one
broker stop 2
wait partition t-0 leader is -
kafka-topics.sh --describe --topic t
broker start 3
wait partition t-0 leader is 3
sleep 1s
kafka-topics.sh --describe --topic t
broker start 2
wait partition t-0 isr is 2,3
sleep 1s
kafka-topics.sh --describe --topic t
show producer all lost
show producer one lost
