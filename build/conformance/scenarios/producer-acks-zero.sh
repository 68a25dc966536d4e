# With acks=0 a refused record still counts as sent.
cluster --brokers 1
kafka-topics.sh --create --topic t --config max.message.bytes=200
producer start p --topic t --config acks=0
producer send p --value small
wait partition t-0 end is 1
producer send p --value big --size 500
producer flush p
sleep 1s
show producer p acked
show producer p failed
show partition t-0 end
