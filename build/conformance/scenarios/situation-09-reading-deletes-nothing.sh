# Records stay in the log after a group has read and committed them.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 4 | kafka-console-producer.sh --topic t
consumer start a --topic t --group first --config auto.offset.reset=earliest --commit after
wait group first lag is 0
expect topic t records is 5
show partition t-0 start
consumer start b --topic t --group second --config auto.offset.reset=earliest --commit after
wait group second lag is 0
show consumer b offsets t-0
show group first committed t-0
