# Java and kafka-python hash keys with murmur2, and librdkafka with CRC32.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 15
producer start java --topic t
producer start python --topic t --client kafka-python
producer start c --topic t --client librdkafka
producer start mended --topic t --client librdkafka --config partitioner=murmur2_random
producer send java --key TT0124 --value java
producer flush java
producer send python --key TT0124 --value kafka-python
producer flush python
producer send c --key TT0124 --value librdkafka
producer flush c
producer send mended --key TT0124 --value 'librdkafka with murmur2'
producer flush mended
kafka-console-consumer.sh --topic t --from-beginning --max-messages 4 --formatter-property print.partition=true #~ any-interleaving
