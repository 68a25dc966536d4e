# Whether kafka-python commits a record that is still being worked on.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start c --topic t --group g --client kafka-python --work 1m --config auto.offset.reset=earliest --config session.timeout.ms=10000
wait group g committed t-0 is 0
seq 0 2 | kafka-console-producer.sh --topic t
sleep 12s
consumer crash c
show group g committed t-0
consumer restart c --work 0s
wait group g lag is 0
show consumer c offsets t-0
