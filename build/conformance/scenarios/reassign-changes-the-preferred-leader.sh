# Reordering replicas moves no data and no leader, until a preferred election.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [3, 2, 1]}]}' > plan.json
kafka-reassign-partitions.sh --execute --reassignment-json-file plan.json
kafka-topics.sh --describe --topic t
kafka-leader-election.sh --election-type preferred --topic t --partition 0
kafka-topics.sh --describe --topic t
