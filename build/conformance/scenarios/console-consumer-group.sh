# With --group the console consumer commits what it printed, and no more.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 1 5 | kafka-console-producer.sh --topic t
kafka-console-consumer.sh --topic t --group g --from-beginning --max-messages 2
kafka-consumer-groups.sh --describe --group g
kafka-console-consumer.sh --topic t --group g --from-beginning
kafka-consumer-groups.sh --describe --group g
kafka-console-consumer.sh --topic t --command-property group.id=h --command-property enable.auto.commit=false --from-beginning --max-messages 3
kafka-consumer-groups.sh --describe --group h
kafka-console-consumer.sh --topic t --group late --max-messages 1 > late.txt &
wait group late state is Stable
wait group late committed t-0 is 5
echo 6 | kafka-console-producer.sh --topic t
wait
cat late.txt
