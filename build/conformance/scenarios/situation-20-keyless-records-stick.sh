# Java keeps small keyless records together in one partition, even when it sends them one by one.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 3
producer start p --topic t
producer send p --count 10 --value 'v{n}' --sync
producer flush p
kafka-get-offsets.sh --topic t #~ any-partition
