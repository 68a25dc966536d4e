# A producer that cannot reach the broker retries until its delivery timeout, and recovers afterwards.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t --config request.timeout.ms=2000 --config delivery.timeout.ms=5000
producer send p --value before
producer flush p
network cut p broker-1
producer send p --count 3 --value 'during {n}'
wait producer p failed is 3
show producer p error
sleep 3s
network heal
producer restart p
producer send p --value after
producer flush p
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
