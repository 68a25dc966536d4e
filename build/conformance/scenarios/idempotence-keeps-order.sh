# Of two requests in flight the first is refused and the second is not. Only sequence numbers keep their order,
# and only on a partition that already knows the producer.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2,1:2,1:2,1:2
producer start plain --topic t --config enable.idempotence=false
producer start known --topic t
producer start stranger --topic t
producer send plain --partition 0 --value zeroth
producer send known --partition 1 --value zeroth
producer send stranger --partition 3 --value elsewhere
producer flush plain
producer flush known
producer flush stranger
kafka-configs.sh --alter --topic t --add-config min.insync.replicas=2
broker stop 2
network delay plain broker-1 7s
network delay known broker-1 7s
network delay stranger broker-1 7s
producer send plain --partition 0 --value first
producer send known --partition 1 --value first
producer send stranger --partition 2 --value first
sleep 5s
producer send plain --partition 0 --value second
producer send known --partition 1 --value second
producer send stranger --partition 2 --value second
sleep 3s
kafka-configs.sh --alter --topic t --add-config min.insync.replicas=1
sleep 7s
network heal
producer flush plain
producer flush known
producer flush stranger
show producer plain acked
show producer known acked
show producer stranger acked
show producer stranger error
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
kafka-console-consumer.sh --topic t --partition 1 --from-beginning
kafka-console-consumer.sh --topic t --partition 2 --from-beginning
