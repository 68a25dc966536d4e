# One open transaction holds back everything behind it from read_committed.
cluster --brokers 1
kafka-topics.sh --create --topic committed
kafka-topics.sh --create --topic aborted
producer start p --topic committed --config transactional.id=situation-22-p
producer start q --topic aborted --config transactional.id=situation-22-q
producer begin p
producer begin q
producer send p --value 0
producer send q --value 0
producer flush p
producer flush q
seq 1 3 | kafka-console-producer.sh --topic committed
seq 1 3 | kafka-console-producer.sh --topic aborted
kafka-console-consumer.sh --topic committed --partition 0 --from-beginning --isolation-level read_committed
kafka-console-consumer.sh --topic committed --partition 0 --from-beginning
show partition committed-0 last-stable
producer commit p
producer abort q
wait partition committed-0 last-stable is 5
wait partition aborted-0 last-stable is 5
kafka-console-consumer.sh --topic committed --partition 0 --from-beginning --isolation-level read_committed
kafka-console-consumer.sh --topic aborted --partition 0 --from-beginning --isolation-level read_committed
kafka-console-consumer.sh --topic aborted --partition 0 --from-beginning
