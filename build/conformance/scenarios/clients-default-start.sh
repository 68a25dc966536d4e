# All three clients start a new group at the end. They differ in what they commit before any record comes.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 2 | kafka-console-producer.sh --topic t
consumer start java --topic t --group java
consumer start python --topic t --group python --client kafka-python
consumer start c --topic t --group c --client librdkafka
wait consumer java assigned is t-0
wait consumer python assigned is t-0
wait consumer c assigned is t-0
sleep 12s
show group java committed t-0
show group python committed t-0
show group c committed t-0
echo 3 | kafka-console-producer.sh --topic t
wait consumer python processed is 1
wait consumer c processed is 1
consumer stop python
consumer stop c
show group python committed t-0
show group c committed t-0
show group python state
show group c state
