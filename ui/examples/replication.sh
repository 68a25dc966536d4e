kafka-topics.sh --create --topic ledger --partitions 1 --replication-factor 3 --config min.insync.replicas=2
consumer start auditor --topic ledger --group audit --config auto.offset.reset=earliest
producer start till --topic ledger --config acks=all
producer send till --count 300 --rate 0.5 --key 'pay-{n}' --value 'payment {n}'
sleep 11s
broker crash --leader-of ledger-0
