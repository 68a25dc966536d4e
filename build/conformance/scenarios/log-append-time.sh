# With LogAppendTime the broker's clock replaces the producer's.
cluster --brokers 1
kafka-topics.sh --create --topic created --config retention.ms=-1
kafka-topics.sh --create --topic appended --config message.timestamp.type=LogAppendTime
producer start p --topic created
producer start q --topic appended
producer send p --value x --timestamp 2020-01-01T00:00:00Z
producer send q --value x --timestamp 2020-01-01T00:00:00Z
producer flush p
producer flush q
kafka-console-consumer.sh --topic created --partition 0 --from-beginning --max-messages 1 --formatter-property print.timestamp=true
kafka-console-consumer.sh --topic appended --partition 0 --from-beginning --max-messages 1 --formatter-property print.timestamp=true
kafka-get-offsets.sh --topic 'created|appended' --time 1700000000000
producer send p --value future --timestamp 2099-01-01T00:00:00Z
producer send q --value future --timestamp 2099-01-01T00:00:00Z
producer flush p
producer flush q
show producer p error
show producer q error
show partition created-0 end
show partition appended-0 end
