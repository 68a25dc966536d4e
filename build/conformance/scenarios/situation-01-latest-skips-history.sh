# A new group starts at the end unless it is told otherwise.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t
producer send p --count 5 --value 'old {n}'
producer flush p
consumer start late --topic t --group late
wait consumer late position t-0 is 5
producer send p --count 2 --value 'new {n}'
consumer start early --topic t --group early --config auto.offset.reset=earliest
wait consumer early processed is 7
wait consumer late processed is 2
show consumer late offsets t-0
show consumer early offsets t-0
expect group late missed is 0
