# Every setting of a topic, with where its value comes from.
cluster --brokers 1
kafka-topics.sh --create --topic t --config retention.ms=1000000
kafka-configs.sh --describe --topic t --all
