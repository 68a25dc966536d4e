# Range orders members by id as text, and each change is one generation.
cluster --brokers 1
kafka-topics.sh --create --topic t --partitions 5
consumer start c2 --topic t --group g
wait consumer c2 assigned not -
show group g generation
consumer start c10 --topic t --group g
wait consumer c10 assigned not -
wait consumer c2 assigned not -
show consumer c10 assigned
show consumer c2 assigned
consumer start c3 --topic t --group g
wait consumer c3 assigned not -
sleep 1s
show consumer c10 assigned
show consumer c2 assigned
show consumer c3 assigned
consumer stop c10
wait group g generation is 4
sleep 1s
show consumer c2 assigned
show consumer c3 assigned
