# acks=all waits for the whole ISR, so a crashed follower stalls it until the follower is fenced.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start all --topic t
producer start one --topic t --config acks=1
producer send all --value first
producer flush all
producer send one --value second
wait partition t-0 high-watermark is 2
broker crash 3
producer send all --value third
producer send one --value fourth
sleep 3s
show producer all acked
show producer one acked
show partition t-0 end
show partition t-0 high-watermark
producer flush all
wait partition t-0 isr is 1,2
show partition t-0 high-watermark
