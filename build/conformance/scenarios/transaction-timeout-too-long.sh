# The broker caps transaction.timeout.ms at 15 minutes.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t --config transactional.id=transaction-timeout-too-long --config transaction.timeout.ms=1000000
wait producer p error not -
show partition t-0 end
