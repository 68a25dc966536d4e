# A second producer with the same id aborts the first one's transaction and fences it.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start old --topic t --config transactional.id=transaction-fencing
producer begin old
producer send old --value zombie
producer flush old
producer start new --topic t --config transactional.id=transaction-fencing
producer begin new
producer send new --value successor
producer commit new
wait partition t-0 last-stable is 4
producer send old --value 'too late'
wait producer old error not -
show producer old error
show partition t-0 end
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --isolation-level read_committed --formatter-property print.offset=true
