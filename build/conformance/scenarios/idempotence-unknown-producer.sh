# A partition that has never seen a producer meets it in the middle of its sequence.
cluster --brokers 1 --config auto.create.topics.enable=false
kafka-topics.sh --create --topic t
producer start p --topic t
producer send p --count 3 --value 'old {n}'
producer flush p
kafka-topics.sh --delete --topic t
kafka-topics.sh --create --topic t
producer send p --count 2 --value 'new {n}'
producer flush p
show producer p acked
show producer p error
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --formatter-property print.offset=true
