# librdkafka hides aborted records by default; Java and kafka-python do not.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t --config transactional.id=clients-default-isolation
producer begin p
producer send p --value aborted
producer flush p
producer abort p
wait partition t-0 end is 2
echo plain | kafka-console-producer.sh --topic t
consumer start java --topic t --group java --config auto.offset.reset=earliest
consumer start python --topic t --group python --client kafka-python --config auto.offset.reset=earliest
consumer start c --topic t --group c --client librdkafka --config auto.offset.reset=earliest
wait group java lag is 0
wait group python lag is 0
wait group c lag is 0
show consumer java offsets t-0
show consumer python offsets t-0
show consumer c offsets t-0
kafka-consumer-groups.sh --describe --all-groups --state
