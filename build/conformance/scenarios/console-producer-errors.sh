# What the console producer says when a line, a setting or a record is refused.
cluster --brokers 1
kafka-topics.sh --create --topic t --config max.message.bytes=100
kafka-topics.sh --create --topic compacted --config cleanup.policy=compact
! echo x | kafka-console-producer.sh
! printf 'a:1\nno separator\nb:2\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true --reader-property key.separator=:
show partition t-0 end
printf 'no separator\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true --reader-property ignore.error=true
show partition t-0 end
! printf 'no headers\n' | kafka-console-producer.sh --topic t --reader-property parse.headers=true
! echo x | kafka-console-producer.sh --topic t --command-property acks=2
! echo x | kafka-console-producer.sh --topic t --command-property linger.ms=soon
! echo x | kafka-console-producer.sh --topic t --command-property acks=1 --command-property enable.idempotence=true
! echo x | kafka-console-producer.sh --topic t --command-config missing.properties
echo 'This line is longer than the hundred bytes that the topic allows, once the batch header is added' | kafka-console-producer.sh --topic t
! echo 'This line is longer than the hundred bytes that the topic allows, once the batch header is added' | kafka-console-producer.sh --topic t --sync
echo 'This line is too long for the request' | kafka-console-producer.sh --topic t --command-property max.request.size=90
echo 'no key' | kafka-console-producer.sh --topic compacted
echo x | kafka-console-producer.sh --topic 'bad name'
show partition t-0 end
show partition compacted-0 end
