# Without a key, kafka-python spreads a burst over the partitions, where the Java client fills one batch.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 3
producer start p --topic t --client kafka-python
producer send p --count 90 --value x
producer flush p
show topic t records
expect partition t-0 records above 0
expect partition t-1 records above 0
expect partition t-2 records above 0
