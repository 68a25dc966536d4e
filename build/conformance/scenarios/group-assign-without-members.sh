# A consumer that assigns itself partitions commits to a group that it never joins.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
producer start p --topic t
producer send p --partition 1 --count 3 --value x
producer flush p
consumer start c --assign t-1 --group g --config auto.offset.reset=earliest --commit after
wait group g committed t-1 is 3
show group g state
show group g members
kafka-consumer-groups.sh --describe --group g
kafka-consumer-groups.sh --describe --group g --state
