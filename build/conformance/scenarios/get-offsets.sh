# Offsets by position and by time, and the ways of choosing partitions.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 2 --config retention.ms=-1
kafka-topics.sh --create --topic wide --partitions 11
producer start p --topic t
producer send p --partition 0 --value a --timestamp 1600000000000
producer send p --partition 0 --value b --timestamp 1600000009000
producer send p --partition 0 --value c --timestamp 1600000005000
producer flush p
kafka-get-offsets.sh --topic t
kafka-get-offsets.sh --topic t --time earliest
kafka-get-offsets.sh --topic t --time -2
kafka-get-offsets.sh --topic t --time -1
kafka-get-offsets.sh --topic t --time max-timestamp
kafka-get-offsets.sh --topic t --time earliest-local
kafka-get-offsets.sh --topic t --time 1600000004000
kafka-get-offsets.sh --topic t --time 1600000009001
kafka-get-offsets.sh --topic wide
kafka-get-offsets.sh --topic 't|wide' --partitions 1,3
kafka-get-offsets.sh --topic-partitions t:0,wide:2-4,wide:9-
kafka-get-offsets.sh --topic-partitions wide:-2
kafka-get-offsets.sh --exclude-internal-topics --partitions 0
! kafka-get-offsets.sh --topic nothing
! kafka-get-offsets.sh --topic t --partitions 7
! kafka-get-offsets.sh --topic t --partitions x
! kafka-get-offsets.sh --topic t --time yesterday
! kafka-get-offsets.sh --topic t --topic-partitions t:0
! kafka-get-offsets.sh --topic t --offsets 1
