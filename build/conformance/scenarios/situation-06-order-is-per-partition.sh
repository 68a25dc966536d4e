# Two partitions keep their own orders; one key keeps the whole order.
cluster --brokers 1
kafka-topics.sh --create --topic split --partitions 2
kafka-topics.sh --create --topic keyed --partitions 2
producer start p --topic split
producer send p --partition 0 --value 1 --sync
producer send p --partition 1 --value 2 --sync
producer send p --partition 0 --value 3 --sync
producer send p --partition 1 --value 4 --sync
producer send p --partition 0 --value 5 --sync
producer send p --partition 1 --value 6 --sync
producer flush p
kafka-console-consumer.sh --topic split --from-beginning --max-messages 6 --formatter-property print.partition=true #~ any-interleaving
printf 'k\t1\nk\t2\nk\t3\nk\t4\nk\t5\nk\t6\n' | kafka-console-producer.sh --topic keyed --reader-property parse.key=true
kafka-console-consumer.sh --topic keyed --from-beginning --max-messages 6 --formatter-property print.partition=true
