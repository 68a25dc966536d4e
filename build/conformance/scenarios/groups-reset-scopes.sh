# Resetting some partitions, several groups, and by way of a file.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 3
producer start p --topic t
producer send p --partition 0 --count 5 --value x
producer send p --partition 2 --count 2 --value x
producer flush p
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-latest --execute #~ any-order
kafka-consumer-groups.sh --reset-offsets --group g --topic t:0,2 --shift-by -1 --execute #~ any-order
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-current --export --dry-run #~ any-order
kafka-consumer-groups.sh --reset-offsets --group g --topic t --to-current --export --dry-run > saved.csv
kafka-consumer-groups.sh --reset-offsets --group h --from-file saved.csv --execute #~ any-order
kafka-consumer-groups.sh --reset-offsets --all-groups --all-topics --to-earliest --dry-run #~ any-order
kafka-consumer-groups.sh --reset-offsets --group g --group h --topic t:0 --to-earliest --export --dry-run #~ any-order
printf 'g,t,0,1\nh,t,0,99\n' > both.csv
kafka-consumer-groups.sh --reset-offsets --group g --group h --from-file both.csv --execute #~ any-order
kafka-consumer-groups.sh --describe --all-groups
kafka-topics.sh --delete --topic t
kafka-consumer-groups.sh --describe --group g
