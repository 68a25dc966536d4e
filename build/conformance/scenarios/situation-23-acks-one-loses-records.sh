# Records that only the leader had are gone with it, and their offsets are used again.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t --config acks=1
producer send p --count 5 --value 'safe {n}'
wait partition t-0 high-watermark is 5
network cut broker-1 broker-2
network cut broker-1 broker-3
producer send p --count 3 --value 'doomed {n}'
producer flush p
expect producer p acked is 8
show partition t-0 end
show partition t-0 high-watermark
broker crash 1
wait partition t-0 leader is 2
network heal
producer send p --value after
producer flush p
broker start 1
wait partition t-0 isr is 1,2,3
expect producer p lost is 3
kafka-leader-election.sh --election-type preferred --topic t --partition 0
wait partition t-0 leader is 1
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.offset=true --formatter-property print.epoch=true
