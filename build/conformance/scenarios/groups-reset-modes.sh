# Every way of naming where a group's offsets should go.
cluster --brokers 1
kafka-topics.sh --create --topic t --config retention.ms=-1
producer start p --topic t
producer send p --count 3 --value 'old {n}' --timestamp 2020-01-01T00:00:00Z
producer send p --count 3 --value 'newer {n}' --timestamp 2020-06-01T12:00:00Z
producer send p --count 4 --value 'fresh {n}'
producer flush p
! kafka-consumer-groups.sh --reset-offsets --group g --topic t --shift-by 1 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-current --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --all-topics --to-earliest --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-offset 4 --execute
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-earliest
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-latest --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-current --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-offset 99 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-offset -3 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --shift-by -99 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --shift-by 99 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2020-03-01T00:00:00.000 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2020-06-01T16:00:00.000+05:00 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2020-06-01T12:00:00.001Z --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-datetime 2099-01-01T00:00:00.000 --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --by-duration PT1H --dry-run
kafka-consumer-groups.sh --reset-offsets --group g --topic t --by-duration P9000D --dry-run
expect group g committed t-0 is 4
kafka-consumer-groups.sh --reset-offsets --group g --all-topics --shift-by -2 --execute
kafka-consumer-groups.sh --describe --group g
