kafka-topics.sh --create --topic payments --partitions 3 --replication-factor 3
consumer start teller-1 --topic payments --group bank --config session.timeout.ms=20000 --config auto.offset.reset=earliest
consumer start teller-2 --topic payments --group bank --config session.timeout.ms=20000 --config auto.offset.reset=earliest
consumer start teller-3 --topic payments --group bank --config session.timeout.ms=20000 --config auto.offset.reset=earliest
producer start till --topic payments
producer send till --count 300 --rate 0.75 --key 'P-1{n%6}' --value 'payment {n}'
sleep 18s
consumer crash teller-2
