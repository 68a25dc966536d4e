# From an empty cluster to expired records. It gives the same output natively and in the page.
cluster --brokers 3
kafka-topics.sh --create --topic parcels --partitions 3 --replication-factor 3

# Load 3,000 rows by key: each key lands in one partition.
producer start scanner --topic parcels
producer send scanner --file sample.csv --key-column key
producer flush scanner
expect topic parcels records is 3000 and keys is 50 and split-keys is 0
kafka-get-offsets.sh --topic parcels

# A group reads 3,000, then nothing on its second run. A new group reads them all again.
consumer start billing-1 --topic parcels --group billing --config auto.offset.reset=earliest
wait group billing lag is 0
expect consumer billing-1 processed is 3000
consumer restart billing-1
wait group billing state is Stable
sleep 10
expect consumer billing-1 processed is 0
consumer start stock-1 --topic parcels --group stock --config auto.offset.reset=earliest
wait group stock lag is 0
expect group stock processed is 3000

# Four consumers share three partitions, so one is idle.
consumer start billing-2 --topic parcels --group billing
consumer start billing-3 --topic parcels --group billing
consumer start billing-4 --topic parcels --group billing
wait group billing members is 4 and state is Stable
sleep 1
expect group billing idle is 1
expect consumer billing-1 assigned is parcels-0
kafka-consumer-groups.sh --describe --group billing --members

# One crashes before it commits. Its partition moves after the session timeout, and those records come again.
producer send scanner --count 5 --partition 0 --value 'late {n}'
wait group billing processed is 3005
consumer crash billing-1
sleep 40
expect group billing members is 4 and lag is 5 and duplicates is 0
wait group billing lag is 0 --timeout 20s
expect group billing members is 3 and duplicates is 5
kafka-consumer-groups.sh --describe --group billing

# After eight days, retention has taken everything.
sleep 8d
expect topic parcels records is 0 and deleted is 3005
kafka-get-offsets.sh --topic parcels --time earliest
