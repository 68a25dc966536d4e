# A follower that cannot fetch leaves the ISR only once it is behind, and rejoins when it catches up.
cluster --brokers 3 --config replica.lag.time.max.ms=6000
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t
producer send p --value first
producer flush p
sleep 1s
network cut broker-1 broker-3
sleep 12s
show partition t-0 isr
producer send p --value second
producer flush p
wait partition t-0 isr is 1,2
kafka-topics.sh --describe --topic t --under-replicated-partitions
network heal
wait partition t-0 isr is 1,2,3
show producer p acked
