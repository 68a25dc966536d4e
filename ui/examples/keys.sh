kafka-topics.sh --create --topic orders --partitions 3 --replication-factor 3
consumer start packer-1 --topic orders --group packing --work 1s --commit after --config max.poll.records=1 --config auto.offset.reset=earliest
consumer start packer-2 --topic orders --group packing --work 1s --commit after --config max.poll.records=1 --config auto.offset.reset=earliest
consumer start packer-3 --topic orders --group packing --work 1s --commit after --config max.poll.records=1 --config auto.offset.reset=earliest
producer start shop --topic orders
producer send shop --count 240 --rate 2 --key mega --value 'order {n}'
producer send shop --count 40 --rate 0.3 --key 'box-{n%4}' --value 'order {n}'
sleep 12s
