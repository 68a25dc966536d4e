# A move to a broker that cannot fetch stays in progress until it is cancelled.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2
seq 0 4 | kafka-console-producer.sh --topic t
network cut broker-1 broker-3
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [2, 3]}]}' > plan.json
kafka-reassign-partitions.sh --execute --reassignment-json-file plan.json
kafka-reassign-partitions.sh --list
kafka-reassign-partitions.sh --verify --reassignment-json-file plan.json
kafka-topics.sh --describe --topic t
kafka-topics.sh --describe --topic t --under-replicated-partitions
! kafka-reassign-partitions.sh --execute --reassignment-json-file plan.json
kafka-reassign-partitions.sh --cancel --reassignment-json-file plan.json
sleep 1s
kafka-topics.sh --describe --topic t
