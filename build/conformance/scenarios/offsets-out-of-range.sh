# A commit below the log start is handled by auto.offset.reset.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 9 | kafka-console-producer.sh --topic t
kafka-consumer-groups.sh --reset-offsets --group earliest --group latest --group none --topic t --to-offset 2 --execute #~ any-order
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "offset": 6}]}' > cut.json
kafka-delete-records.sh --offset-json-file cut.json
kafka-consumer-groups.sh --describe --group latest
consumer start e --topic t --group earliest --config auto.offset.reset=earliest
consumer start l --topic t --group latest
consumer start n --topic t --group none --config auto.offset.reset=none
wait group earliest lag is 0
wait group latest lag is 0
wait consumer n error not -
show consumer e offsets t-0
show consumer l offsets t-0
show consumer n error
