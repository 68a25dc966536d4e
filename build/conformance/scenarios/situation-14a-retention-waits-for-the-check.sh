# Expired records stay readable until the next retention check: here 30 s after the start, then each minute.
#~ fresh-cluster
cluster --brokers 1 --config log.retention.check.interval.ms=60000
kafka-topics.sh --create --topic t --config retention.ms=5000
sleep 35s
seq 0 4 | kafka-console-producer.sh --topic t
sleep 15s
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 5
wait partition t-0 start is 5
show partition t-0 end
show partition t-0 records
show partition t-0 segments
echo 5 | kafka-console-producer.sh --topic t
show partition t-0 offsets
