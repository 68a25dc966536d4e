# Without retries a lost reply is reported as a failure, yet the record is in the log.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t --config retries=0
network drop-reply p
producer send p --value once
producer flush p
show producer p failed
show producer p error
show partition t-0 end
