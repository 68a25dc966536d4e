# send only fills a buffer.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t --config linger.ms=10000
producer send p --count 10 --value 'v{n}'
sleep 1s
producer crash p
sleep 11s
expect partition t-0 end is 0
show producer p acked
producer restart p
producer send p --count 10 --value 'v{n}'
producer flush p
expect partition t-0 end is 10
show producer p acked
