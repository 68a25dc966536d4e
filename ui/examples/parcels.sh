cluster --brokers 3 --config log.retention.check.interval.ms=10000
kafka-topics.sh --create --topic parcels --partitions 3 --replication-factor 3 --config retention.ms=90000 --config segment.ms=30000
consumer start clerk-1 --topic parcels --group accounting --config auto.offset.reset=earliest --config auto.commit.interval.ms=20000
consumer start clerk-2 --topic parcels --group accounting --config auto.offset.reset=earliest --config auto.commit.interval.ms=20000
consumer start pager-1 --topic parcels --group alerts --config auto.offset.reset=earliest --config auto.commit.interval.ms=40000
producer start scanner --topic parcels
producer send scanner --count 1000 --rate 0.25 --key 'P-1{n%6}' --value '{"id":{n},"amount":10}'
sleep 122s
