# Without auto-creation a producer waits for metadata and then gives up.
cluster --brokers 1 --config auto.create.topics.enable=false --config num.partitions=3
echo hello | kafka-console-producer.sh --topic missing --max-block-ms 2000
producer start p --topic missing --config max.block.ms=2000
producer send p --value hello
producer flush p
show producer p failed
show producer p error
kafka-topics.sh --list --exclude-internal
kafka-topics.sh --create --topic defaults
kafka-topics.sh --describe --topic defaults
