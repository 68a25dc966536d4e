# A topic that is deleted and made again starts at offset 0, without the group's commits.
cluster --brokers 1 --config auto.create.topics.enable=false
kafka-topics.sh --create --topic t
seq 0 4 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --commit after
wait group g committed t-0 is 5
kafka-topics.sh --delete --topic t
wait consumer c assigned is -
kafka-topics.sh --create --topic t
show group g committed t-0
seq 0 1 | kafka-console-producer.sh --topic t
wait consumer c processed is 7
show consumer c offsets t-0
