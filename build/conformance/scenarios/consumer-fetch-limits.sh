# A record larger than every fetch limit is still delivered.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t
producer send p --count 3 --size 5000 --sync
producer flush p
consumer start c --topic t --group g --config auto.offset.reset=earliest --poll manual --config fetch.max.bytes=100 --config max.partition.fetch.bytes=100
wait consumer c assigned is t-0
consumer poll c
show consumer c offsets t-0
consumer poll c
show consumer c offsets t-0
