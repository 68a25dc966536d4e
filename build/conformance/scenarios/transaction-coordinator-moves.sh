# Each broker stops in turn under an open transaction, so its coordinator moves. The commit still goes through.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t --config transactional.id=moving --config transaction.timeout.ms=600000
producer begin p
producer send p --count 2 --value 'before {n}'
producer flush p
broker restart 1
wait partition t-0 isr is 1,2,3
sleep 5s
broker restart 2
wait partition t-0 isr is 1,2,3
sleep 5s
broker restart 3
wait partition t-0 isr is 1,2,3
show partition t-0 last-stable
producer send p --value after
producer commit p
wait partition t-0 last-stable is 4
show producer p error
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --isolation-level read_committed
