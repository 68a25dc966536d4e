# The command lines of Apache Kafka's quick start, from creating a topic to reading its events.
#~ fresh-cluster
cluster --brokers 1
bin/kafka-topics.sh --create --topic quickstart-events --bootstrap-server localhost:9092
bin/kafka-topics.sh --describe --topic quickstart-events --bootstrap-server localhost:9092
bin/kafka-console-producer.sh --topic quickstart-events --bootstrap-server localhost:9092 <<END
This is my first event
This is my second event
END
bin/kafka-topics.sh --list --bootstrap-server localhost:9092
bin/kafka-console-consumer.sh --topic quickstart-events --from-beginning --bootstrap-server localhost:9092
bin/kafka-topics.sh --list --bootstrap-server localhost:9092
kafka-topics.sh --describe --topic __consumer_offsets
kafka-topics.sh --list --exclude-internal
