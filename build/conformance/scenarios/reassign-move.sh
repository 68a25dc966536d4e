# Moving a partition, records and all, and raising the replication factor.
cluster --brokers 3
kafka-topics.sh --create --topic t --replica-assignment 1,2
producer start p --topic t
producer send p --partition 0 --count 5 --value 'v{n}'
producer flush p
echo '{"version": 1, "topics": [{"topic": "t"}]}' > topics.json
kafka-reassign-partitions.sh --generate --topics-to-move-json-file topics.json --broker-list 3
cat > plan.json <<END
{"version": 1, "partitions": [
  {"topic": "t", "partition": 0, "replicas": [3]},
  {"topic": "t", "partition": 1, "replicas": [2, 1, 3]}]}
END
kafka-reassign-partitions.sh --verify --reassignment-json-file plan.json --preserve-throttles
kafka-reassign-partitions.sh --execute --reassignment-json-file plan.json
wait partition t-0 replicas is 3
wait partition t-1 isr is 1,2,3
kafka-reassign-partitions.sh --verify --reassignment-json-file plan.json
kafka-reassign-partitions.sh --list
show partition t-0 leader
show partition t-1 replicas
show partition t-1 leader
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 5
