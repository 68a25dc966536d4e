# A group on the broker-side protocol, as the group tool shows it.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3,2:3:1,3:1:2
producer start p --topic t
producer send p --count 9 --key 'k{n}' --value x
producer flush p
consumer start c1 --topic t --group g --config group.protocol=consumer --config auto.offset.reset=earliest --commit after
wait group g lag is 0
wait group g state is Stable
kafka-consumer-groups.sh --list --type --state
kafka-consumer-groups.sh --describe --group g --verbose
kafka-consumer-groups.sh --describe --group g --members --verbose
kafka-consumer-groups.sh --describe --group g --state --verbose #~ any-brokers
consumer stop c1
kafka-consumer-groups.sh --describe --group g --state --verbose #~ any-brokers
