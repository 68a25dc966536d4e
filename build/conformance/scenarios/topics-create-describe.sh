# Creating, listing and describing topics, with settings and patterns.
cluster --brokers 1
kafka-topics.sh --list --exclude-internal
kafka-topics.sh --describe --exclude-internal
kafka-topics.sh --create --topic orders --partitions 3 --replication-factor 1
kafka-topics.sh --create --topic audit --config retention.ms=3600000 --config cleanup.policy=compact,delete --config segment.bytes=1048576 --config max.message.bytes=2000
kafka-topics.sh --create --topic orders.eu --partitions=2
kafka-topics.sh --create --topic order_log
kafka-topics.sh --create --topic Zebra --partitions 12
kafka-topics.sh --create --topic orders --if-not-exists
kafka-topics.sh --list --exclude-internal
kafka-topics.sh --list --topic 'orders.*'
kafka-topics.sh --list --topic orders,audit
kafka-topics.sh --list --topic nothing
kafka-topics.sh --describe --topic orders
kafka-topics.sh --describe --topic audit
kafka-topics.sh --describe --topic Zebra
kafka-topics.sh --describe --topic 'order.*'
kafka-topics.sh --describe --exclude-internal
kafka-topics.sh --describe --topics-with-overrides --exclude-internal
kafka-topics.sh --describe --topic nothing --if-exists
! kafka-topics.sh --desc --topic order_log
kafka-topics.sh -describe -topic order_log
kafka-topics.sh --version
