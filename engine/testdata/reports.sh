# Long work that goes in slices, and charts that look back over idle time.
kafka-topics.sh --create --topic scans --partitions 2
producer start scanner --topic scans
consumer start clerk --topic scans --group depot --every 5m --takes 40s --config auto.offset.reset=earliest
producer send scanner --file sample.csv --key-column key --count 2500
compare acks 1 all --rows 50 &
sleep 11m
records export scans > scans.csv
chart lag --last 1h
