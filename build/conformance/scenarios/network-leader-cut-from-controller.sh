# A leader that the controller cannot hear is replaced while it still takes acks=1 writes.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 3:1:2
producer start p --topic t --config acks=1
producer send p --count 2 --value 'before {n}'
wait partition t-0 high-watermark is 2
network cut broker-3 controller
sleep 15s
producer send p --count 3 --value 'to the old leader {n}'
producer flush p
show producer p acked
network heal
wait partition t-0 leader is 1
sleep 5s
wait partition t-0 isr is 1,2,3
show partition t-0 end
show producer p lost
