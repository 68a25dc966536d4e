# A group notices added partitions at its next metadata refresh, and with latest misses their first records.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start c --topic t --group g --config metadata.max.age.ms=20000
wait consumer c position t-0 is 0
kafka-topics.sh --alter --topic t --partitions 2
producer start p --topic t
producer send p --partition 1 --count 3 --value early
producer flush p
show consumer c assigned
wait consumer c position t-1 is 3
show consumer c processed
show group g generation
