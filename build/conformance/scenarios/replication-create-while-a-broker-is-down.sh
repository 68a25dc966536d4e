# A stopped broker still counts for the replication factor, but is not in the ISR.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
broker stop 3
kafka-topics.sh --create --topic t --replication-factor 3
show partition t-0 isr
kafka-topics.sh --create --topic placed --replica-assignment 3:2
kafka-topics.sh --describe --topic placed
! kafka-topics.sh --create --topic nowhere --replica-assignment 3
broker start 3
wait partition t-0 isr is 1,2,3
wait partition placed-0 isr is 2,3
show partition placed-0 leader
