# A new group may start a given time back.
cluster --brokers 1
kafka-topics.sh --create --topic t
producer start p --topic t
producer send p --count 3 --value old --timestamp=-3h
producer send p --count 2 --value recent --timestamp=-10m
producer flush p
consumer start c --topic t --group g --config auto.offset.reset=by_duration:PT1H --commit after
wait group g lag is 0
show consumer c offsets t-0
