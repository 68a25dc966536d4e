# Idempotence removes the duplicate of a retry, and not that of a second send.
cluster --brokers 1
kafka-topics.sh --create --topic twice
kafka-topics.sh --create --topic safe
kafka-topics.sh --create --topic unsafe
producer start p --topic twice
producer send p --key k --value same --count 2 --sync
producer flush p
expect partition twice-0 end is 2
producer start idempotent --topic safe
network drop-reply idempotent
producer send idempotent --value once
producer flush idempotent
expect partition safe-0 end is 1
show producer idempotent acked
producer start plain --topic unsafe --config enable.idempotence=false
network drop-reply plain
producer send plain --value once
producer flush plain
expect partition unsafe-0 end is 2
show producer plain acked
