# Different keys may share a partition, and quotes are part of a key.
cluster --brokers 1
kafka-topics.sh --create --topic two --partitions 2
kafka-topics.sh --create --topic three --partitions 3
printf 'a\t1\nb\t2\nc\t3\n' | kafka-console-producer.sh --topic two --reader-property parse.key=true
kafka-get-offsets.sh --topic two
producer start p --topic three
producer send p --key order-1 --value bare
producer send p --key '"order-1"' --value quoted
producer send p --key '' --value empty
producer flush p
kafka-console-consumer.sh --topic three --from-beginning --max-messages 3 --formatter-property print.partition=true #~ any-interleaving
