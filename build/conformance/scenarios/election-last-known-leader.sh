# When the last replica standing crashes and returns, it leads again.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3
seq 0 2 | kafka-console-producer.sh --topic t
broker stop 3
broker crash 2
wait partition t-0 leader is -
kafka-topics.sh --describe --topic t
broker start 2
wait partition t-0 leader is 2
sleep 1s
kafka-topics.sh --describe --topic t
show partition t-0 end
