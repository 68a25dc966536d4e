kafka-topics.sh --create --topic orders --partitions 1 --replication-factor 3
kafka-topics.sh --create --topic archive --partitions 1 --replication-factor 3
consumer start copier --topic orders --group copying --forward-to archive --transactional-id copier --config session.timeout.ms=10000 --config auto.offset.reset=earliest
consumer start reader --topic archive --group readers --config isolation.level=read_committed --config auto.offset.reset=earliest
producer start shop --topic orders
producer send shop --count 200 --rate 0.25 --key 'box-{n%4}' --value 'order {n}'
sleep 14s
