# A poll's records take longer than max.poll.interval.ms, so no commit ever lands.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 9 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --commit after --work 1s --config max.poll.interval.ms=5000
wait group g processed is 8
show group g state
show group g members
wait group g processed is 12
show consumer c offsets t-0
show consumer c error
expect group g committed t-0 is -
consumer restart c --config max.poll.records=2
wait group g lag is 0
show consumer c offsets t-0
show consumer c error
