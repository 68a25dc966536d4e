# A crashed broker may have lost data, so it loses its place among the eligible leader replicas.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 2:3 --config min.insync.replicas=2
seq 0 2 | kafka-console-producer.sh --topic t
broker crash 3
wait partition t-0 isr is 2
broker stop 2
wait partition t-0 leader is -
broker restart 3
sleep 3s
kafka-topics.sh --describe --topic t
broker start 2
wait partition t-0 isr is 2,3
show partition t-0 leader
