# Plans and flags that the reassignment tool refuses.
cluster --brokers 3
kafka-topics.sh --create --topic t --replica-assignment 1:2
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [1, 9]}]}' > unknown-broker.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file unknown-broker.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [1, 1]}]}' > twice.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file twice.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": []}]}' > none.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file none.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 5, "replicas": [1]}]}' > no-partition.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file no-partition.json
echo '{"version": 1, "partitions": [{"topic": "nothing", "partition": 0, "replicas": [1]}]}' > no-topic.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file no-topic.json
echo '{"version": 1, "partitions": []}' > empty.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file empty.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [1]}]}' > shrink.json
! kafka-reassign-partitions.sh --execute --reassignment-json-file shrink.json --disallow-replication-factor-change
kafka-reassign-partitions.sh --cancel --reassignment-json-file shrink.json --preserve-throttles
echo '{"version": 1, "topics": [{"topic": "t"}]}' > topics.json
! kafka-reassign-partitions.sh --generate --topics-to-move-json-file topics.json --broker-list 3
! kafka-reassign-partitions.sh --generate --topics-to-move-json-file topics.json --broker-list 3,3
! kafka-reassign-partitions.sh --generate --topics-to-move-json-file topics.json
! kafka-reassign-partitions.sh --execute
! kafka-reassign-partitions.sh --execute --reassignment-json-file missing.json
! kafka-reassign-partitions.sh --reassignment-json-file shrink.json
! kafka-reassign-partitions.sh --list --broker-list 1
show partition t-0 replicas
