# Bootstrap works, and the next connection goes to an address that the client cannot reach.
cluster --brokers 1
kafka-topics.sh --create --topic t
broker restart 1 --config advertised.listeners=PLAINTEXT://kafka.invalid:9092
producer start p --topic t --config request.timeout.ms=2000 --config delivery.timeout.ms=5000 --config acks=1
producer send p --value stuck
producer flush p
show producer p error
broker restart 1 --config advertised.listeners=PLAINTEXT://localhost:9092
producer restart p
producer send p --value reaches
producer flush p
show producer p acked
show partition t-0 end
