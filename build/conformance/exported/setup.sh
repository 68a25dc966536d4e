# The set-up that is exported and run on real Kafka. Every record has a key or a partition, so its place is known.
cluster --brokers 1
kafka-topics.sh --create --topic scans --partitions 3 --config retention.ms=86400000 --config cleanup.policy=delete
kafka-topics.sh --create --topic large --partitions 2
kafka-topics.sh --create --topic dead --partitions 2
kafka-topics.sh --create --topic copies --partitions 4
kafka-topics.sh --create --topic other --partitions 5

producer start scanner --topic scans
producer send scanner --file sample.csv --key-column key
producer send scanner --file sample.csv --key-column key --count 100
producer send scanner --key 'it'\''s "посылка" \ $(x)' --value 'not JSON' --header 'from=gate {1}'
producer flush scanner
producer start gate --topic other --client librdkafka
producer send gate --count 200 --key 'box-{n%37}' --value '{"id": {n%150}, "fee": "0.1{n%3}"}' --size 60
producer flush gate
producer start careful --topic other --config transactional.id=careful
producer begin careful
producer send careful --count 5 --rate 50 --partition 4 --value '{"id": "t{n}", "fee": 1.5}' --sync
producer flush careful
producer commit careful
kafka-topics.sh --create --topic poison
producer start sloppy --topic poison
producer send sloppy --count 2 --key k --value '{n}'
producer send sloppy --key k --value oops
producer send sloppy --count 2 --key k --value '{n}'
producer flush sloppy

cat > strict.py <<'END'
def handle(record, state):
    state["total"] = state.get("total", 0) + int(record.value)
END
consumer start strict --assign poison-0 --group stuck --handler strict.py --commit after \
  --config max.poll.records=1 --config auto.offset.reset=earliest

cat > fees.py <<'END'
LARGE = 90

def handle(record, state):
    scan = json.decode(record.value, None)
    if scan == None:
        send("dead", record.key, json.dumps({"value": record.value, "headers": dict(record.headers)}))
        return
    seen = state.setdefault("seen", set())
    if scan["id"] in seen:
        return
    seen.add(scan["id"])
    amount = int(scan["amount"])
    state["total"] = state.get("total", 0) + amount
    if amount > LARGE:
        send("large", record.key, "%s: %.2f %s" % (record.key[-2:], round(amount / 7, 3), [amount, "é"]))
END
consumer start clerk --topic scans --group accounting --handler fees.py --commit after --config auto.offset.reset=earliest
consumer start adder --topic other --group fees --sum fee --dedupe id --work 1ms --config auto.offset.reset=earliest \
  --config partition.assignment.strategy=cooperative-sticky
consumer start copier --topic scans --group copying --forward-to copies --transactional-id copier --config auto.offset.reset=earliest
consumer start job --topic other --group hourly --sum fee --every 1h --takes 1s --config auto.offset.reset=earliest
consumer start peeker --assign other-4 --client librdkafka --config auto.offset.reset=earliest --group peek
sleep 1m
