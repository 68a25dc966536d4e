# A default changed on the running cluster reaches the topics that do not set their own value.
#~ fresh-cluster
cluster --brokers 1 --config log.retention.hours=24
kafka-topics.sh --create --topic plain
kafka-topics.sh --create --topic own --config max.message.bytes=5000
kafka-configs.sh --alter --broker-defaults --add-config message.max.bytes=200,min.insync.replicas=2
kafka-topics.sh --describe --topic plain
kafka-topics.sh --describe --topic own
producer start p --topic plain
producer start q --topic own
producer send p --size 1000
producer send q --size 1000
producer flush p
producer flush q
show producer p error
show producer q acked
kafka-configs.sh --alter --entity-type brokers --entity-name 1 --add-config message.max.bytes=2000
kafka-configs.sh --describe --entity-type brokers
kafka-configs.sh --describe --topic own
producer send p --size 1000
producer flush p
show producer p acked
kafka-configs.sh --alter --broker 1 --delete-config message.max.bytes
kafka-configs.sh --alter --broker-defaults --delete-config message.max.bytes
kafka-configs.sh --describe --entity-type brokers
kafka-configs.sh --alter --broker-defaults --delete-config log.retention.ms
