# An aborted and a committed transaction, copied exactly once by a consumer that crashes half-way.
kafka-topics.sh --create --topic in --partitions 2 --replication-factor 3
kafka-topics.sh --create --topic out --replication-factor 3
producer start p --topic in --config transactional.id=writer
producer begin p
producer send p --count 3 --value 'aborted {n}'
producer flush p
producer abort p
producer begin p
producer send p --count 10 --key 'k{n}' --value '{"amount":"0.1"}'
producer commit p
expect producer p commits is 1 and aborts is 1
consumer start copy --topic in --group copiers --forward-to out --transactional-id copy --work 1s \
  --config isolation.level=read_committed --config auto.offset.reset=earliest --config max.poll.records=2 --config session.timeout.ms=10000
wait consumer copy processed at-least 5
consumer crash copy
consumer restart copy
consumer start check --topic out --group checkers --sum amount --config group.protocol=consumer \
  --config isolation.level=read_committed --config auto.offset.reset=earliest
wait group copiers distinct is 10
sleep 30m
expect group checkers processed is 10 and total is 1.0
kafka-console-consumer.sh --topic out --from-beginning --isolation-level read_committed --formatter-property print.key=true
