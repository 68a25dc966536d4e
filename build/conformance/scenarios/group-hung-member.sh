# A member that stops polling keeps its partition until max.poll.interval.ms, and rejoins when it wakes.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2
consumer start c1 --topic t --group g --config max.poll.interval.ms=12000 --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
consumer start c2 --topic t --group g
wait consumer c1 assigned is t-0
wait consumer c2 assigned is t-1
consumer hang c1
sleep 8s
show group g members
show consumer c2 assigned
wait consumer c2 assigned is t-0,t-1
show group g members
consumer resume c1
wait consumer c2 assigned is t-1
show group g generation
