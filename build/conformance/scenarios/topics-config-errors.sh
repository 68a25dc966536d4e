# A topic's settings are checked when it is created.
cluster --brokers 1
! kafka-topics.sh --create --topic t --config retention.mss=5
! kafka-topics.sh --create --topic t --config retention.ms
! kafka-topics.sh --create --topic t --config retention.ms=soon
! kafka-topics.sh --create --topic t --config retention.ms=-2
! kafka-topics.sh --create --topic t --config segment.bytes=1000
! kafka-topics.sh --create --topic t --config segment.ms=0
! kafka-topics.sh --create --topic t --config cleanup.policy=forget
! kafka-topics.sh --create --topic t --config min.insync.replicas=0
! kafka-topics.sh --create --topic t --config min.cleanable.dirty.ratio=1.5
! kafka-topics.sh --create --topic t --config message.timestamp.type=Now
! kafka-topics.sh --create --topic t --config unclean.leader.election.enable=maybe
! kafka-topics.sh --create --topic t --config min.compaction.lag.ms=10 --config max.compaction.lag.ms=5
kafka-topics.sh --list --exclude-internal
