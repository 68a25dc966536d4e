# Below min.insync.replicas, acks=all is refused and what acks=1 writes stays hidden.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3 --config min.insync.replicas=2
producer start all --topic t --config retries=0
producer start one --topic t --config acks=1
broker stop 3
wait partition t-0 isr is 1,2
producer send all --value 'with two'
producer flush all
expect producer all acked is 1
kafka-topics.sh --describe --topic t --at-min-isr-partitions
broker stop 2
wait partition t-0 isr is 1
producer send all --value 'with one'
producer flush all
show producer all error
producer send one --value unseen
producer flush one
expect producer one acked is 1
show partition t-0 end
show partition t-0 high-watermark
kafka-topics.sh --describe --topic t --under-min-isr-partitions
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
echo refused | kafka-console-producer.sh --topic t
broker start 2
wait partition t-0 high-watermark is 2
kafka-topics.sh --describe --topic t
