# acks=all is as slow as the slowest replica in the ISR, and so are consumers.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start all --topic t
producer send all --value first
producer flush all
network delay broker-1 broker-3 3s
producer send all --value second
sleep 2s
show producer all acked
show partition t-0 end
show partition t-0 high-watermark
producer flush all
show partition t-0 isr
show partition t-0 high-watermark
