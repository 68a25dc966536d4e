kafka-topics.sh --create --topic prices --partitions 1 --replication-factor 3 --config cleanup.policy=compact --config segment.ms=15000 --config min.cleanable.dirty.ratio=0.01
producer start market --topic prices
producer send market --count 300 --rate 0.4 --key 'item-{n%3}' --value '{"price":{random:100}}'
sleep 20s
