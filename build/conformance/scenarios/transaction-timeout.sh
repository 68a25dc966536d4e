# The coordinator aborts a transaction whose producer has died, which frees read_committed.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t --config transactional.id=transaction-timeout --config transaction.timeout.ms=12000
consumer start c --assign t-0 --config auto.offset.reset=earliest --config isolation.level=read_committed
producer begin p
producer send p --value abandoned
producer flush p
producer crash p
echo behind | kafka-console-producer.sh --topic t
sleep 3s
show consumer c processed
show partition t-0 last-stable
wait consumer c processed is 1 --timeout 30s
show consumer c offsets t-0
show partition t-0 end
