# min.insync.replicas counts for no more than the replicas there are.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1 --config min.insync.replicas=2
producer start p --topic t --config retries=0
producer send p --value x
producer flush p
show producer p acked
show producer p error
show partition t-0 high-watermark
kafka-topics.sh --describe --topic t --under-min-isr-partitions
