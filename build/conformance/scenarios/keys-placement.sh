# Where 200 keys land, before and after partitions are added, with each client.
cluster --brokers 1
kafka-topics.sh --create --topic java --partitions 3
kafka-topics.sh --create --topic python --partitions 7
kafka-topics.sh --create --topic c --partitions 7
producer start java --topic java
producer start python --topic python --client kafka-python
producer start c --topic c --client librdkafka
producer send java --count 200 --key 'user-{n}' --value x
producer send python --count 200 --key 'ключ-{n}' --value x
producer send c --count 200 --key 'ключ-{n}' --value x
producer flush java
producer flush python
producer flush c
kafka-get-offsets.sh --exclude-internal-topics
kafka-topics.sh --alter --topic java --partitions 4
producer send java --count 200 --key 'user-{n}' --value x
producer flush java
kafka-get-offsets.sh --topic java
producer restart java
producer send java --count 200 --key 'user-{n}' --value x
producer flush java
kafka-get-offsets.sh --topic java
