# The Python clients' defaults decide whether a retry doubles a record.
cluster --brokers 1
kafka-topics.sh --create --topic python
kafka-topics.sh --create --topic c
kafka-topics.sh --create --topic c-idempotent
producer start python --topic python --client kafka-python
producer start c --topic c --client librdkafka
producer start safe --topic c-idempotent --client librdkafka --config enable.idempotence=true
network drop-reply python
network drop-reply c
network drop-reply safe
producer send python --value once
producer send c --value once
producer send safe --value once
producer flush python
producer flush c
producer flush safe
kafka-get-offsets.sh --exclude-internal-topics
show producer python acked
show producer c acked
