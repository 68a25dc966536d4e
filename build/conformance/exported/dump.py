"""Prints the committed records of the topic named, as kafka-console-consumer does with partitions and keys."""

import os
import sys

from kafka import KafkaConsumer, TopicPartition

consumer = KafkaConsumer(bootstrap_servers=os.environ["BOOTSTRAP_SERVERS"].split(","), isolation_level="read_committed")
partitions = [TopicPartition(sys.argv[1], number) for number in consumer.partitions_for_topic(sys.argv[1])]
consumer.assign(partitions)
consumer.seek_to_beginning()
ends = consumer.end_offsets(partitions)
while any(consumer.position(partition) < ends[partition] for partition in partitions):
    for batch in consumer.poll(timeout_ms=200).values():
        for record in batch:
            sys.stdout.buffer.write(b"Partition:%d\t%s\t%s\n" % (record.partition, record.key or b"null", record.value))
