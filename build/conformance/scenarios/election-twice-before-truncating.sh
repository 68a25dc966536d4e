# A replica sleeps through two elections, and then cuts its log where the epochs part, not where the lengths do.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t --config acks=1
producer send p --count 2 --value 'shared {n}'
wait partition t-0 high-watermark is 2
network cut broker-1 broker-2
network cut broker-1 broker-3
producer send p --count 2 --value 'doomed {n}'
producer flush p
broker crash 1
network heal
wait partition t-0 leader is 2
producer send p --value 'from broker 2'
wait partition t-0 high-watermark is 3
broker stop 2
wait partition t-0 leader is 3
producer send p --count 2 --value 'from broker 3, {n}'
wait partition t-0 high-watermark is 5
broker start 1
wait partition t-0 isr is 1,3
kafka-leader-election.sh --election-type preferred --topic t --partition 0
wait partition t-0 leader is 1
show producer p lost
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.offset=true
