# Moving the log start offset forward, and the cases in which Kafka will not.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
kafka-topics.sh --create --topic compacted --config cleanup.policy=compact
producer start p --topic t
producer send p --partition 0 --count 6 --value 'a{n}'
producer send p --partition 1 --count 2 --value 'b{n}'
producer flush p
cat > cut.json <<END
{"version": 1, "partitions": [{"topic": "t", "partition": 0, "offset": 4}, {"topic": "t", "partition": 1, "offset": -1}]}
END
kafka-delete-records.sh --offset-json-file cut.json #~ any-order
kafka-get-offsets.sh --topic t --time earliest
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 2
show partition t-0 offsets
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "offset": 1}]}' > back.json
kafka-delete-records.sh --offset-json-file back.json
echo '{"partitions": [{"topic": "t", "partition": 0, "offset": 99}]}' > far.json
kafka-delete-records.sh --offset-json-file far.json
echo '{"version": 1, "partitions": [{"topic": "compacted", "partition": 0, "offset": 0}]}' > compacted.json
kafka-delete-records.sh --offset-json-file compacted.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0, "offset": 5}, {"topic": "t", "partition": 0, "offset": 6}]}' > twice.json
! kafka-delete-records.sh --offset-json-file twice.json
echo '{"version": 2, "partitions": []}' > version.json
! kafka-delete-records.sh --offset-json-file version.json
echo '{"version": 1}' > empty.json
! kafka-delete-records.sh --offset-json-file empty.json
echo '{"version": 1, "partitions": [{"topic": "t", "partition": 0}]}' > no-offset.json
! kafka-delete-records.sh --offset-json-file no-offset.json
echo 'not json' > bad.json
! kafka-delete-records.sh --offset-json-file bad.json
! kafka-delete-records.sh --offset-json-file missing.json
! kafka-delete-records.sh
show partition t-0 start
