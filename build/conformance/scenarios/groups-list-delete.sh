# Listing groups by state and type, and deleting groups and offsets.
cluster --brokers 1
kafka-consumer-groups.sh --list
kafka-consumer-groups.sh --list --state
kafka-topics.sh --create --topic t --partitions 2
kafka-topics.sh --create --topic u
kafka-consumer-groups.sh --reset-offsets --group idle --topic t --topic u --to-earliest --execute #~ any-order
kafka-consumer-groups.sh --reset-offsets --group other --topic u --to-earliest --execute
consumer start c --topic t --group live
wait group live state is Stable
kafka-consumer-groups.sh --list #~ any-order
kafka-consumer-groups.sh --list --state #~ any-order
kafka-consumer-groups.sh --list --state stable
kafka-consumer-groups.sh --list --state Empty,Dead #~ any-order
kafka-consumer-groups.sh --list --type #~ any-order
kafka-consumer-groups.sh --list --type classic --state Stable
! kafka-consumer-groups.sh --list --state sleepy #~ any-word-order
kafka-consumer-groups.sh --delete --group live
kafka-consumer-groups.sh --delete --group nothing
kafka-consumer-groups.sh --delete-offsets --group live --topic t:0
kafka-consumer-groups.sh --delete-offsets --group idle --topic t:1
kafka-consumer-groups.sh --describe --group idle
kafka-consumer-groups.sh --delete-offsets --group idle --topic t
kafka-consumer-groups.sh --delete-offsets --group idle --topic nothing
kafka-consumer-groups.sh --delete-offsets --group nothing --topic t
kafka-consumer-groups.sh --delete --group idle
kafka-consumer-groups.sh --delete --group other --group live
consumer stop c
kafka-consumer-groups.sh --delete --all-groups
kafka-consumer-groups.sh --list
