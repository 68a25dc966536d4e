# The controller's periodic check gives the lead back to the first replica.
cluster --brokers 3 --config leader.imbalance.check.interval.seconds=5
kafka-topics.sh --create --topic t --replica-assignment 3:1:2
broker stop 3
wait partition t-0 leader is 1
broker start 3
wait partition t-0 isr is 1,2,3
wait partition t-0 leader is 3 --timeout 15s
