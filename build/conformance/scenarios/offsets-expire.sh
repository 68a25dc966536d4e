# An empty group's offsets expire and the group goes with them. A live group keeps its own.
cluster --brokers 1 --config offsets.retention.minutes=1 --config offsets.retention.check.interval.ms=2000
kafka-topics.sh --create --topic t
seq 0 2 | kafka-console-producer.sh --topic t
consumer start gone --topic t --group gone --config auto.offset.reset=earliest --commit after
consumer start live --topic t --group live --config auto.offset.reset=earliest --commit after
wait group gone lag is 0
wait group live lag is 0
sleep 20s
consumer stop gone
sleep 50s
expect group gone committed t-0 is 3
sleep 18s
kafka-consumer-groups.sh --list
kafka-consumer-groups.sh --describe --group gone
expect group live committed t-0 is 3
consumer restart gone
wait group gone processed is 6
show consumer gone offsets t-0
