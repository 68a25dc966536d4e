# Flags that the console consumer refuses.
cluster --brokers 1
kafka-topics.sh --create --topic t
! kafka-console-consumer.sh --from-beginning
! kafka-console-consumer.sh --topic t --include t
! kafka-console-consumer.sh --topic t --offset 3
! kafka-console-consumer.sh --topic t --partition 0 --group g
! kafka-console-consumer.sh --topic t --partition 0 --offset 1 --from-beginning
! kafka-console-consumer.sh --topic t --partition 0 --offset -5
! kafka-console-consumer.sh --topic t --partition 0 --offset first
! kafka-console-consumer.sh --include t --partition 0
! kafka-console-consumer.sh --topic t --group a --command-property group.id=b
! kafka-console-consumer.sh --topic t --from-beginning --command-property auto.offset.reset=latest
! kafka-console-consumer.sh --topic t --command-property auto.offset.reset=oldest
! kafka-console-consumer.sh --topic t --isolation-level serializable
! kafka-console-consumer.sh --topic t --max-messages many
! kafka-console-consumer.sh --topic t --from-begining
kafka-console-consumer.sh --topic t --group g --command-property auto.offset.reset=none
kafka-console-consumer.sh --topic t --group g --command-property session.timeout.ms=4000
kafka-console-consumer.sh --topic 'bad name'
