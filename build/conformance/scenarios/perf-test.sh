# The load generator's summary, payloads and refusals. Rates and latencies depend on the machine.
cluster --brokers 1
kafka-topics.sh --create --topic t
kafka-producer-perf-test.sh --topic t --num-records 1000 --record-size 100 --throughput -1 #~ any-numbers
show partition t-0 end
kafka-producer-perf-test.sh --topic t --num-records 10 --record-size 10 --throughput 100 --producer-props bootstrap.servers=localhost:9092 acks=1 #~ any-numbers
kafka-producer-perf-test.sh --topic t --num-records 3 --payload-monotonic --throughput -1 --command-property acks=all linger.ms=0 #~ any-numbers
echo payload > payloads.txt
kafka-producer-perf-test.sh --topic t --num-records 2 --payload-file payloads.txt --throughput -1 #~ any-numbers
kafka-console-consumer.sh --topic t --partition 0 --offset 1010 --max-messages 5
! kafka-producer-perf-test.sh --topic t --num-records 10 --record-size 10
! kafka-producer-perf-test.sh --topic t --num-records 10 --throughput -1
! kafka-producer-perf-test.sh --topic t --num-records many --record-size 10 --throughput -1
! kafka-producer-perf-test.sh --topic t --num-records 10 --record-size 10 --payload-monotonic --throughput -1
! kafka-producer-perf-test.sh --topic t --num-records 10 --record-size 10 --throughput -1 --command-property acks
! kafka-producer-perf-test.sh --topic t --num-records 10 --record-size 10 --throughput -1 --threads 2
show partition t-0 end
