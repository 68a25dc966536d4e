# A member that cannot reach its coordinator is dropped when its session ends.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
consumer start c1 --topic t --group g --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
consumer start c2 --topic t --group g
wait consumer c1 assigned is t-0
wait consumer c2 assigned is t-1
network cut c1 broker-1
wait consumer c2 assigned is t-0,t-1
show group g members
network heal
wait consumer c2 assigned is t-1
wait consumer c1 assigned is t-0
show group g generation
