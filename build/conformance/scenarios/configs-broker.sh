# A broker's static settings do not show on its topics, and only some can change while it runs.
#~ fresh-cluster
cluster --brokers 1 --config log.retention.hours=24
kafka-topics.sh --create --topic t
kafka-topics.sh --describe --topic t
kafka-configs.sh --describe --entity-type topics
kafka-configs.sh --describe --entity-type brokers --entity-name 1
kafka-configs.sh --describe --entity-type brokers --entity-default
kafka-configs.sh --alter --entity-type brokers --entity-default --add-config log.retention.ms=600000
kafka-configs.sh --describe --broker-defaults
kafka-configs.sh --alter --broker 1 --add-config log.retention.ms=300000
kafka-configs.sh --describe --broker 1
! kafka-configs.sh --alter --broker 1 --add-config auto.create.topics.enable=false
! kafka-configs.sh --alter --broker 1 --add-config min.insync.replicas=2
! kafka-configs.sh --describe --broker one
