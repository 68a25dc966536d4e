# A new broker gets nothing until partitions are moved to it.
cluster --brokers 2
kafka-topics.sh --create --topic t --replica-assignment 1:2
seq 0 4 | kafka-console-producer.sh --topic t
broker add
sleep 5s
kafka-topics.sh --describe --topic t
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "replicas": [3, 2]}]}' > plan.json
kafka-reassign-partitions.sh --execute --reassignment-json-file plan.json
wait partition t-0 replicas is 3,2
sleep 1s
kafka-topics.sh --describe --topic t
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 5
