# Followers learn producer state from the log, so a retry to the new leader is not stored twice.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic safe --replica-assignment 3:1:2
kafka-topics.sh --create --topic unsafe --replica-assignment 3:1:2
producer start idempotent --topic safe
producer start plain --topic unsafe --config enable.idempotence=false
producer send idempotent --value first
producer send plain --value first
producer flush idempotent
producer flush plain
network cut broker-3 broker-2
producer send idempotent --value second
producer send plain --value second
sleep 2s
broker crash 3
producer flush idempotent
producer flush plain
wait partition safe-0 leader is 1
show partition safe-0 end
show partition unsafe-0 end
