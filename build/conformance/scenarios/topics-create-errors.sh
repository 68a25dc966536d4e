# Each way in which creating a topic is refused.
cluster --brokers 1
kafka-topics.sh --create --topic orders
! kafka-topics.sh --create --topic orders
! kafka-topics.sh --create --topic t --replication-factor 2
! kafka-topics.sh --create --topic t --replication-factor 0
! kafka-topics.sh --create --topic t --replication-factor 40000
! kafka-topics.sh --create --topic t --partitions 0
! kafka-topics.sh --create --topic t --partitions -1
! kafka-topics.sh --create --topic t --partitions three
! kafka-topics.sh --create --topic 'my topic'
! kafka-topics.sh --create --topic заказы
! kafka-topics.sh --create --topic ..
! kafka-topics.sh --create --topic ''
kafka-topics.sh --create --topic a.b
! kafka-topics.sh --create --topic a_b
! kafka-topics.sh --create --topic t --replica-assignment 7
! kafka-topics.sh --create --topic t --replica-assignment 1:1
! kafka-topics.sh --create --topic t --replica-assignment 1,1:2
! kafka-topics.sh --create --topic t --replica-assignment x
! kafka-topics.sh --create --topic t --replica-assignment 1 --partitions 2
kafka-topics.sh --list --exclude-internal
