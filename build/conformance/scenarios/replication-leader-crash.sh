# After a crash nothing moves until the broker's session ends. Then acks=all carries on and loses nothing.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3:1 --config min.insync.replicas=2
producer start p --topic t
producer send p --count 3 --value 'before {n}'
producer flush p
broker crash --leader-of t-0
producer send p --count 3 --value 'after {n}'
sleep 3s
show partition t-0 leader
show producer p acked
producer flush p
wait partition t-0 leader is 3
show partition t-0 isr
show producer p acked
expect producer p lost is 0
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.epoch=true
