# An open transaction carries on under the partition's next leader.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 3:1:2 --config min.insync.replicas=2
producer start p --topic t --config transactional.id=transaction-survives --config transaction.timeout.ms=300000
producer begin p
producer send p --value first
producer flush p
broker stop 3
wait partition t-0 leader is 1
producer send p --value second
producer flush p
show partition t-0 last-stable
producer commit p
wait partition t-0 last-stable is 3
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --isolation-level read_committed
