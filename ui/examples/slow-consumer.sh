kafka-topics.sh --create --topic photos --partitions 4 --replication-factor 3
consumer start resizer-1 --topic photos --group resizing --work 1s --commit after --config max.poll.records=1 --config auto.offset.reset=earliest
producer start camera --topic photos
producer send camera --count 600 --rate 2 --key 'img-{n}' --value 'photo {n}'
sleep 15s
