# If the ISR shrinks under a waiting write, the write fails and the record stays.
cluster --brokers 3 --config replica.lag.time.max.ms=6000
kafka-topics.sh --create --topic t --replica-assignment 1:2 --config min.insync.replicas=2
producer start p --topic t --config retries=0 --config request.timeout.ms=20000
producer send p --value first
producer flush p
network cut broker-1 broker-2
producer send p --value second
producer flush p
show producer p error
show partition t-0 end
show partition t-0 high-watermark
kafka-topics.sh --describe --topic t
network heal
wait partition t-0 high-watermark is 2
kafka-console-consumer.sh --topic t --partition 0 --from-beginning
