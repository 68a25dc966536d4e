# The exact sizes at which the client and the broker refuse a record.
cluster --brokers 1
kafka-topics.sh --create --topic t --config max.message.bytes=1000
producer start p --topic t
producer send p --value x --size 930
producer flush p
show producer p error
producer send p --value x --size 931
producer flush p
show producer p error
show producer p failed
producer start q --topic t --config max.request.size=500
producer send q --value x --size 414
producer flush q
show producer q error
producer send q --value x --size 415
producer flush q
show producer q error
show partition t-0 end
producer start r --topic t --config max.block.ms=1500
producer send r --value x --partition 3
producer flush r
show producer r error
