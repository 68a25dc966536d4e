# Writing to or reading from a topic that does not exist creates it with the broker's defaults.
cluster --brokers 1
echo hello | kafka-console-producer.sh --topic written
kafka-topics.sh --describe --topic written
kafka-console-consumer.sh --topic read --from-beginning
kafka-console-consumer.sh --topic not-created --timeout-ms 2000 --command-property allow.auto.create.topics=false
kafka-topics.sh --list --exclude-internal
