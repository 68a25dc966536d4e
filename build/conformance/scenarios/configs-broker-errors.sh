# What kafka-configs refuses to do to brokers.
cluster --brokers 1 --config log.retention.hours=24
! kafka-configs.sh --alter --entity-type brokers --add-config log.retention.ms=60000
! kafka-configs.sh --alter --broker-defaults --add-config log.retention.hours=1
! kafka-configs.sh --alter --broker-defaults --add-config num.partitions=3
! kafka-configs.sh --alter --broker-defaults --add-config log.retention.ms=soon
! kafka-configs.sh --alter --broker-defaults --add-config min.insync.replicas=0
! kafka-configs.sh --alter --broker-defaults --delete-config min.insync.replicas
! kafka-configs.sh --alter --broker one --add-config log.retention.ms=60000
! kafka-configs.sh --describe --broker 1 --topic t
! kafka-configs.sh --describe --broker 1 --entity-default
kafka-configs.sh --describe --broker 7
