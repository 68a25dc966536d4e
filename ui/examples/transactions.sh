kafka-topics.sh --create --topic transfers --partitions 1 --replication-factor 3
consumer start careful-1 --topic transfers --group careful --config isolation.level=read_committed --config auto.offset.reset=earliest
consumer start eager-1 --topic transfers --group eager --config isolation.level=read_uncommitted --config auto.offset.reset=earliest
producer start bank --topic transfers --config transactional.id=bank --config transaction.timeout.ms=900000
producer begin bank && producer send bank --count 2 --key 'ok-{n}' --value 'transfer {n}' && producer commit bank
producer begin bank && producer send bank --count 2 --key 'new-{n}' --value 'transfer {n}'
sleep 10s
