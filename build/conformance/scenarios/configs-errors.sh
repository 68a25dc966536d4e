# Settings and flags that kafka-configs refuses.
cluster --brokers 1
kafka-topics.sh --create --topic t
kafka-configs.sh --describe --topic nothing
! kafka-configs.sh --alter --topic nothing --add-config retention.ms=5
! kafka-configs.sh --alter --topic t --add-config retention.mss=5
! kafka-configs.sh --alter --topic t --add-config retention.ms=soon
! kafka-configs.sh --alter --topic t --add-config retention.ms
! kafka-configs.sh --alter --topic t --add-config segment.bytes=100
! kafka-configs.sh --alter --topic t --add-config cleanup.policy=compact,delete
! kafka-configs.sh --alter --topic t --add-config cleanup.policy=forget
kafka-configs.sh --alter --topic t --delete-config retention.mss
! kafka-configs.sh --alter --topic t
! kafka-configs.sh --alter --entity-type topics --add-config retention.ms=5
! kafka-configs.sh --topic t
! kafka-configs.sh --describe
! kafka-configs.sh --describe --entity-type topic --entity-name t
! kafka-configs.sh --describe --topic t --entity-type topics
! kafka-configs.sh --describe --topic t --add-config retention.ms=5
! kafka-configs.sh --describe --topic 'bad name'
kafka-configs.sh --describe --topic t
