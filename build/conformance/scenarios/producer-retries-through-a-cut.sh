# A cut shorter than the delivery timeout loses and doubles nothing.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t --config request.timeout.ms=2000
producer send p --value before
producer flush p
network cut p broker-1
producer send p --count 3 --value 'during {n}'
sleep 4s
show producer p acked
network heal
producer flush p
show producer p acked
show producer p failed
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
