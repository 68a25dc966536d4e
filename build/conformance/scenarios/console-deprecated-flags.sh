# The spellings that most tutorials still use.
cluster --brokers 1
kafka-topics.sh --create --topic t
echo acks=1 > producer.properties
echo auto.offset.reset=earliest > consumer.properties
echo a:1 | kafka-console-producer.sh --topic t --property parse.key=true --property key.separator=:
echo two | kafka-console-producer.sh --topic t --producer-property acks=all
echo three | kafka-console-producer.sh --topic t --producer.config producer.properties
echo four | kafka-console-producer.sh --topic t --command-config producer.properties --command-property linger.ms=0
echo five | kafka-console-producer.sh --topic t --request-required-acks 1 --timeout 10 --batch-size 100
echo six | kafka-console-producer.sh --topic t --max-partition-memory-bytes 1000
! echo x | kafka-console-producer.sh --topic t --property parse.key=true --reader-property key.separator=:
! echo x | kafka-console-producer.sh --topic t --producer-property acks=1 --command-property linger.ms=0
! echo x | kafka-console-producer.sh --topic t --broker-list localhost:9092
kafka-console-consumer.sh --topic t --from-beginning --max-messages 6 --property print.key=true
kafka-console-consumer.sh --topic t --max-messages 1 --consumer-property auto.offset.reset=earliest
kafka-console-consumer.sh --topic t --max-messages 1 --consumer.config consumer.properties
kafka-console-consumer.sh --topic t --max-messages 1 --command-config consumer.properties --command-property group.protocol=consumer
! kafka-console-consumer.sh --topic t --property print.key=true --formatter-property print.offset=true
! kafka-console-consumer.sh --whitelist t
