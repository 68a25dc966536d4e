# A static member that comes back in time causes no rebalance; one that stays away is dropped by its session.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 3
consumer start a --topic t --group g --config group.instance.id=z --config session.timeout.ms=15000
consumer start b --topic t --group g --config group.instance.id=y --config session.timeout.ms=15000
wait consumer a assigned not -
wait consumer b assigned not -
show consumer a assigned
show group g generation
consumer stop a
sleep 4s
show group g members
show group g state
consumer restart a
wait consumer a assigned not -
show consumer a assigned
show group g generation
consumer stop a
wait consumer b assigned is t-0,t-1,t-2
show group g members
show group g generation
