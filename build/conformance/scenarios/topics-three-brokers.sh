# Placement by hand and by the controller, and the filters of --describe on a healthy cluster.
cluster --brokers 3
kafka-topics.sh --create --topic placed --replica-assignment 1:2:3,2:3:1,3:1:2 --config min.insync.replicas=2
kafka-topics.sh --describe --topic placed
kafka-topics.sh --create --topic pair --replica-assignment 3:1 --config min.insync.replicas=2
kafka-topics.sh --describe --at-min-isr-partitions --exclude-internal
kafka-topics.sh --describe --under-replicated-partitions --exclude-internal
kafka-topics.sh --describe --under-min-isr-partitions --exclude-internal
kafka-topics.sh --describe --unavailable-partitions --exclude-internal
kafka-topics.sh --alter --topic pair --partitions 2 --replica-assignment 3:1,2:3
kafka-topics.sh --describe --topic pair
! kafka-topics.sh --alter --topic pair --partitions 3 --replica-assignment 3:1,2:3,1
kafka-topics.sh --create --topic spread --partitions 6 --replication-factor 2
kafka-topics.sh --describe --topic spread #~ any-brokers
! kafka-topics.sh --create --topic big --replication-factor 4
