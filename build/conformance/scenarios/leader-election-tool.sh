# Elections that are not needed or not possible, and flags that the tool refuses.
cluster --brokers 3
kafka-topics.sh --create --topic t --replica-assignment 1:2,2:3
kafka-leader-election.sh --election-type preferred --topic t --partition 0
kafka-leader-election.sh --election-type UNCLEAN --topic t --partition 1
echo '{"partitions": [{"topic": "t", "partition": 0}, {"topic": "t", "partition": 1}]}' > both.json
kafka-leader-election.sh --election-type preferred --path-to-json-file both.json
kafka-leader-election.sh --election-type unclean --all-topic-partitions
! kafka-leader-election.sh --election-type preferred --topic nothing --partition 0
! kafka-leader-election.sh --election-type preferred --topic t --partition 9
! kafka-leader-election.sh --election-type preferred --topic t
! kafka-leader-election.sh --election-type preferred
! kafka-leader-election.sh --topic t --partition 0
! kafka-leader-election.sh --election-type fair --all-topic-partitions
! kafka-leader-election.sh --election-type preferred --all-topic-partitions --partition 0
! kafka-leader-election.sh --election-type preferred --path-to-json-file missing.json
