# librdkafka commits a record while it is still being worked on. A Java poll loop does not.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start c --topic t --group c --client librdkafka --work 1m --config auto.offset.reset=earliest --config session.timeout.ms=10000
consumer start java --topic t --group java --work 1m --config auto.offset.reset=earliest --config session.timeout.ms=10000
wait group c state is Stable
wait group java committed t-0 is 0
seq 0 2 | kafka-console-producer.sh --topic t
sleep 10s
consumer crash c
consumer crash java
show group c committed t-0
show group java committed t-0
consumer restart c --work 0s
consumer restart java --work 0s
wait group c lag is 0
wait group java lag is 0
show consumer c offsets t-0
show consumer java offsets t-0
expect group c distinct is 2
