# Every view of a live group, and of the same group once it is empty.
cluster --brokers 1
kafka-topics.sh --create --topic orders --partitions 3
producer start p --topic orders
producer send p --partition 0 --count 5 --value 'a{n}'
producer send p --partition 1 --count 3 --value 'b{n}'
producer flush p
consumer start c1 --topic orders --group billing --config auto.offset.reset=earliest --poll manual
consumer start c2 --topic orders --group billing --config auto.offset.reset=earliest --poll manual
wait consumer c1 assigned is orders-0,orders-1
wait consumer c2 assigned is orders-2
kafka-consumer-groups.sh --describe --group billing
consumer commit c1 orders-0 2
consumer commit c2 orders-2 0
kafka-consumer-groups.sh --describe --group billing
kafka-consumer-groups.sh --describe --group billing --offsets --verbose
kafka-consumer-groups.sh --describe --group billing --members #~ any-order
kafka-consumer-groups.sh --describe --group billing --members --verbose #~ any-order
kafka-consumer-groups.sh --describe --group billing --state
kafka-consumer-groups.sh --describe --group billing --state --verbose
consumer stop c1
consumer stop c2
kafka-consumer-groups.sh --describe --group billing
kafka-consumer-groups.sh --describe --group billing --verbose
kafka-consumer-groups.sh --describe --group billing --members
kafka-consumer-groups.sh --describe --group billing --state
