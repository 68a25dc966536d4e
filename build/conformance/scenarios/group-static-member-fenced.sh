# A second holder of an instance id takes over from the first.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start first --topic t --group g --config group.instance.id=one
wait consumer first assigned is t-0
consumer start second --topic t --group g --config group.instance.id=one
wait consumer first error not -
show consumer first error
wait consumer second assigned is t-0
show group g members
show group g generation
