# Missing groups, and flags that the group tool refuses.
cluster --brokers 1
kafka-topics.sh --create --topic t
kafka-consumer-groups.sh --describe --group nothing
kafka-consumer-groups.sh --describe --group nothing --members
kafka-consumer-groups.sh --describe --group nothing --state
kafka-consumer-groups.sh --describe --all-groups
! kafka-consumer-groups.sh --group g
! kafka-consumer-groups.sh --describe #~ any-word-order
! kafka-consumer-groups.sh --describe --group g --members --state #~ any-word-order
! kafka-consumer-groups.sh --describe --group g --state Stable
! kafka-consumer-groups.sh --describe --group g --all-groups
! kafka-consumer-groups.sh --describe --groups g
! kafka-consumer-groups.sh --delete #~ any-word-order
! kafka-consumer-groups.sh --delete --group g --topic t
! kafka-consumer-groups.sh --delete-offsets --group g #~ any-word-order
! kafka-consumer-groups.sh --reset-offsets --topic t --to-earliest --execute #~ any-word-order
! kafka-consumer-groups.sh --reset-offsets --group g --to-earliest --execute
! kafka-consumer-groups.sh --reset-offsets --group g --topic t --execute #~ any-word-order
! kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest --to-latest --execute
! kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest --execute --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic nothing --to-earliest --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t:7 --to-earliest --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-offset five --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2020-01-01 --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2020-01-01T00:00:00 --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t --by-duration 1h --execute
kafka-consumer-groups.sh --reset-offsets --group g --from-file missing.csv --execute
