# Brokers and links fail under a stream, and everything recovers with nothing lost.
kafka-topics.sh --create --topic orders --partitions 2 --replication-factor 3 --config min.insync.replicas=2
producer start shop --topic orders
producer send shop --rate 2 --key 'user-{random:5}' --value '{"id":{n},"amount":1.5}' --header 'n={n}'
consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest --sum amount --dedupe id --work 100ms
consumer start c2 --topic orders --group billing --config auto.offset.reset=earliest --sum amount --dedupe id --commit after
sleep 10
network drop-reply shop
broker crash --leader-of orders-0
sleep 20
expect cluster brokers is 2
expect broker @any state is crashed and leads is 0
! broker restart 4
broker add
broker restart 1
broker restart 2
broker restart 3
wait topic orders under-replicated is 0
network delay shop broker-1 40ms
network cut c1 broker-2
consumer hang c2
sleep 15
consumer resume c2
network heal c1 broker-2
expect cluster faults is 1
network heal
broker stop --coordinator-of billing
producer stop shop
wait group billing lag is 0
expect producer shop failed is 0 and lost is 0
expect group billing missed is 0
sleep 20m
kafka-consumer-groups.sh --describe --group billing
