# Where a console consumer starts, and when it ends.
cluster --brokers 1
kafka-topics.sh --create --topic t
kafka-topics.sh --create --topic t2
seq 1 5 | kafka-console-producer.sh --topic t
echo other | kafka-console-producer.sh --topic t2
kafka-console-consumer.sh --topic t
kafka-console-consumer.sh --topic t --from-beginning --max-messages 2
kafka-console-consumer.sh --topic t --partition 0 --offset 3
kafka-console-consumer.sh --topic t --partition 0 --offset earliest --max-messages 1
kafka-console-consumer.sh --topic t --partition 0 --offset latest --timeout-ms 2000
kafka-console-consumer.sh --topic t --partition 0 --offset 99 --timeout-ms 2000
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --timeout-ms 4000
kafka-console-consumer.sh --include 't.*' --from-beginning #~ any-order
kafka-consumer-groups.sh --list #~ any-numbers
