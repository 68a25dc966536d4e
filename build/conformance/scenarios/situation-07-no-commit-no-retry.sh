# The position moves on whether or not anything is committed.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 4 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --poll manual --config max.poll.records=1
wait consumer c assigned is t-0
consumer poll c
consumer poll c
show consumer c offsets t-0
show consumer c position t-0
expect group g committed t-0 is -
show group g lag
consumer seek c t-0 0
consumer poll c
show consumer c offsets t-0
