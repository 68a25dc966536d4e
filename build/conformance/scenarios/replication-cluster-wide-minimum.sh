# A minimum set for the running cluster reaches a broker that was down, and holds for its topics.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3
broker stop 3
kafka-configs.sh --describe --broker 3
kafka-configs.sh --alter --broker-defaults --add-config min.insync.replicas=2
producer start p --topic t --config retries=0 --config enable.idempotence=false
producer send p --value refused
producer flush p
show producer p error
broker start 3
wait partition t-0 isr is 2,3
broker stop 2
wait partition t-0 leader is 3
kafka-topics.sh --describe --topic t
producer restart p
producer send p --value refused
producer flush p
show producer p error
kafka-configs.sh --alter --broker-defaults --add-config min.insync.replicas=1
kafka-topics.sh --describe --topic t
producer send p --value taken
producer flush p
show producer p acked
