# Flags that are missing, unknown or do not go together.
cluster --brokers 1
! kafka-topics.sh --topic t
! kafka-topics.sh --create
! kafka-topics.sh --create --list --topic t
! kafka-topics.sh --create --topic
! kafka-topics.sh --create --topic a --topic b
! kafka-topics.sh --create --topic t --partitons 3
! kafka-topics.sh --list --partitions 3
! kafka-topics.sh --describe --config retention.ms=5
! kafka-topics.sh --describe --if-exists
! kafka-topics.sh --delete
! kafka-topics.sh --alter --topic t
! kafka-topics.sh --alter --topic t --partitions 2 --config retention.ms=5 #~ any-word-order
! kafka-topics.sh --alter --topic t --partitions 2 --replication-factor 1
! kafka-topics.sh --create --topic t --if-exists
! kafka-topics.sh --list --under-replicated-partitions
! kafka-topics.sh --list --topic '*'
