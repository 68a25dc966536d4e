# Adding partitions and deleting topics.
cluster --brokers 1
kafka-topics.sh --create --topic orders --partitions 2
kafka-topics.sh --alter --topic orders --partitions 4
kafka-topics.sh --describe --topic orders
! kafka-topics.sh --alter --topic orders --partitions 4
! kafka-topics.sh --alter --topic orders --partitions 3
! kafka-topics.sh --alter --topic nothing --partitions 3
kafka-topics.sh --alter --topic nothing --partitions 3 --if-exists
! kafka-topics.sh --describe --topic nothing
! kafka-topics.sh --delete --topic nothing
kafka-topics.sh --delete --topic nothing --if-exists
seq 1 3 | kafka-console-producer.sh --topic orders
show topic orders records
kafka-topics.sh --create --topic tmp-1
kafka-topics.sh --create --topic tmp-2
kafka-topics.sh --delete --topic 'tmp-.*'
kafka-topics.sh --list --exclude-internal
kafka-topics.sh --delete --topic orders
kafka-topics.sh --list --exclude-internal
kafka-topics.sh --create --topic orders
kafka-get-offsets.sh --topic orders
