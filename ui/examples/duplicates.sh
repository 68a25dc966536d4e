kafka-topics.sh --create --topic payments --partitions 1 --replication-factor 3
consumer start naive-1 --topic payments --group naive --sum amount --config auto.commit.interval.ms=60000 --config session.timeout.ms=10000 --config auto.offset.reset=earliest
consumer start careful-1 --topic payments --group careful --sum amount --dedupe id --config auto.commit.interval.ms=60000 --config session.timeout.ms=10000 --config auto.offset.reset=earliest
producer start till --topic payments
producer send till --count 5 --key 'pay-{n}' --value '{"id":{n},"amount":10}'
wait group @every processed is 5
consumer crash naive-1
consumer crash careful-1
sleep 11s
