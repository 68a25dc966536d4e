# A crash loses work after an early commit, doubles it after a late one, and --dedupe mends the doubling.
cluster --brokers 3 --config auto.leader.rebalance.enable=false
kafka-topics.sh --create --topic t --replica-assignment 1:2:3
producer start p --topic t
producer send p --count 5 --value '{"id": {n}, "amount": 10}'
producer flush p
consumer start early --topic t --group early --commit before --sum amount --work 2s --config auto.offset.reset=earliest --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait group early processed is 2
consumer crash early
consumer start late --topic t --group late --commit after --sum amount --work 2s --config auto.offset.reset=earliest --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait group late processed is 2
consumer crash late
consumer start mended --topic t --group mended --commit after --sum amount --dedupe id --work 2s --config auto.offset.reset=earliest --config session.timeout.ms=6000 --config heartbeat.interval.ms=1000
wait group mended processed is 2
consumer crash mended
consumer restart early --work 0s
consumer restart late --work 0s
consumer restart mended --work 0s
producer send p --value '{"id": 5, "amount": 10}'
wait group early committed t-0 is 6
wait group late committed t-0 is 6
wait group mended committed t-0 is 6
sleep 1s
show group early total
show group early missed
show group late total
show group late duplicates
show group mended total
