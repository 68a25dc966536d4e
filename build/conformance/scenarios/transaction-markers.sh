# A transaction over two partitions leaves one marker in each, which takes an offset and no reader sees.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1,3:1:2
producer start p --topic t --config transactional.id=transaction-markers
producer begin p
producer send p --partition 0 --count 2 --value 'first {n}'
producer send p --partition 1 --value first
producer commit p
producer begin p
producer send p --partition 0 --value second
producer flush p
producer abort p
producer begin p
producer commit p
producer begin p
producer send p --partition 0 --value third
producer commit p
wait partition t-0 last-stable is 7
kafka-get-offsets.sh --topic t
show partition t-0 offsets
consumer start committed --topic t --group committed --config auto.offset.reset=earliest --config isolation.level=read_committed
consumer start everything --topic t --group everything --config auto.offset.reset=earliest
wait group committed lag is 0
wait group everything lag is 0
show consumer committed offsets t-0
show consumer everything offsets t-0
show group committed committed t-0
