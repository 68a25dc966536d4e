# read_committed advances only to the oldest open transaction, whichever ends first.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start a --topic t --config transactional.id=transaction-interleaved-a
producer start b --topic t --config transactional.id=transaction-interleaved-b
producer begin a
producer begin b
producer send a --value a0
producer flush a
producer send b --value b0
producer flush b
producer send a --value a1
producer flush a
producer commit b
wait partition t-0 high-watermark is 4
show partition t-0 last-stable
producer begin b
producer send b --value b1
producer flush b
producer abort a
wait partition t-0 high-watermark is 6
show partition t-0 last-stable
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --isolation-level read_committed --formatter-property print.offset=true
