# A crashed member's partitions stand still until its session ends. A clean close frees them at once.
cluster --brokers 1
kafka-topics.sh --create --topic t
consumer start old --topic t --group g --config session.timeout.ms=25000
wait consumer old assigned is t-0
consumer crash old
sleep 5s
consumer start new --topic t --group g
sleep 10s
expect consumer new assigned is -
show group g state
show group g members
kafka-consumer-groups.sh --describe --group g --state
wait consumer new assigned is t-0 --timeout 15s
show group g generation
consumer stop new
show group g state
consumer start newer --topic t --group g
sleep 1s
expect consumer newer assigned is -
wait consumer newer assigned is t-0 --timeout 7s
show group g generation
