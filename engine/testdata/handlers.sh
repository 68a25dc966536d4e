# Handlers that keep nested state, send to several topics, fail, and are mended.
cluster --brokers 3
kafka-topics.sh --create --topic scans --partitions 2 --replication-factor 3
cat > route.py <<'END'
ROUTES = {0: "even", 1: "odd"}

def handle(record, state):
    event = json.loads(record.value)
    seen = state.setdefault("seen", set())
    if event["id"] in seen:
        return
    seen.add(event["id"])
    recent = state.setdefault("by-key", {}).setdefault(record.key, [])
    recent.append((record.offset, float(event["amount"]) / 3))
    if len(recent) > 2:
        recent.pop(0)
    state["total"] = state.get("total", 0) + int(event["amount"])
    print("scan", event["id"])
    send(ROUTES[int(event["id"]) % 2], record.key, record.value)
END
producer start scanner --topic scans
producer send scanner --file sample.csv --count 200 --key-column key --rate 40
consumer start a --topic scans --group g --handler route.py --work 10ms --commit after --config auto.offset.reset=earliest
consumer start b --topic scans --group t --handler route.py --transactional-id b --config auto.offset.reset=earliest
wait group g stored-count seen is 200
wait group t lag is 0
producer send scanner --value broken --partition 0
wait consumer a error is HandlerError
wait consumer b error-line is 4
cat > route.py <<'END'
def handle(record, state):
    send("dead", value=record.value)
END
consumer restart a
wait topic dead records is 1
wait topic even records is 200 and keyless is 0
expect topic odd records is 200
