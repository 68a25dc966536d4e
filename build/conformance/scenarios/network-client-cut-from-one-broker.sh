# A client that cannot reach one leader still writes to the others.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2,2:1
producer start p --topic t --config request.timeout.ms=2000 --config delivery.timeout.ms=6000
producer send p --partition 0 --value first
producer send p --partition 1 --value first
producer flush p
network cut p broker-2
producer send p --partition 0 --value reaches
producer send p --partition 1 --value stuck
producer flush p
show producer p acked
show producer p error
kafka-get-offsets.sh --topic t
