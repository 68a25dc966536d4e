# Committing the offset of the last record read brings that record again.
cluster --brokers 1
kafka-topics.sh --create --topic t
seq 0 2 | kafka-console-producer.sh --topic t
consumer start c --topic t --group g --config auto.offset.reset=earliest --poll manual
wait consumer c assigned is t-0
consumer poll c
show consumer c offsets t-0
show consumer c position t-0
consumer commit c t-0 2
expect group g lag is 1
consumer restart c
wait consumer c assigned is t-0
consumer poll c
show consumer c offsets t-0
consumer commit c
show group g committed t-0
show group g lag
show group g duplicates
