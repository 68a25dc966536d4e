"""Runs one kafka-python or librdkafka client for the recorder, which talks to it in JSON lines (see driver.go).

One process holds one client, so a crash is a real kill. The first argument names the client.
"""

import json
import sys
import threading
import time

printing = threading.Lock()


def tell(**message):
    with printing:
        print(json.dumps(message), flush=True)


def encoded(text):
    return None if text is None else text.encode()


def keywords(config):
    """kafka-python spells settings as keyword arguments of their own types."""

    def typed(value):
        try:
            return json.loads(value)
        except ValueError:
            return value

    return {key.replace(".", "_"): typed(value) for key, value in config.items()}


class KafkaPython:
    def __init__(self, request):
        import kafka

        if request["op"] == "producer":
            self.client = kafka.KafkaProducer(**keywords(request["config"]))
        else:
            self.client = kafka.KafkaConsumer(*request["topics"], **keywords(request["config"]))
        self.close = self.client.close

    def send(self, topic, key, value, partition, done):
        sent = self.client.send(topic, key=key, value=value, partition=partition)
        sent.add_callback(lambda stored: done(None, stored.partition, stored.offset))
        sent.add_errback(lambda failure: done(type(failure).__name__, None, None))

    def poll(self):
        batches = self.client.poll(timeout_ms=200).values()
        return [(record.topic, record.partition, record.offset, record.value) for batch in batches for record in batch]

    def commit(self):
        self.client.commit()


class Librdkafka:
    def __init__(self, request):
        import confluent_kafka

        if request["op"] == "producer":
            self.client = confluent_kafka.Producer(request["config"])
            self.close = self.client.flush
        else:
            self.client = confluent_kafka.Consumer(request["config"])
            self.client.subscribe(request["topics"])
            self.close = self.client.close

    def send(self, topic, key, value, partition, done):
        def delivered(failure, record):
            done(failure and failure.name(), record.partition(), record.offset())

        self.client.produce(topic, value, key, -1 if partition is None else partition, on_delivery=delivered)

    def poll(self):
        record = self.client.poll(0.2)
        if record is None or record.error():
            return []
        return [(record.topic(), record.partition(), record.offset(), record.value())]

    def commit(self):
        self.client.commit(asynchronous=False)


def send(app, name, record):
    def done(failure, partition, offset):
        if failure:
            tell(event="failed", name=name, error=failure)
        else:
            tell(event="acked", name=name, topicPartition=f"{record['topic']}-{partition}", offset=offset, value=record.get("value"))

    app.send(record["topic"], encoded(record.get("key")), encoded(record.get("value")), record.get("partition"), done)


def poll_loop(app, request, stopping):
    name = request["name"]
    while not stopping.is_set():
        records = app.poll()
        tell(event="state", name=name, positions={f"{p.topic}-{p.partition}": -1 for p in app.client.assignment()})
        if records and request["commit"] == "before":
            app.commit()
        for topic, partition, offset, value in records:
            time.sleep(request.get("workMs", 0) / 1000)
            tell(event="processed", name=name, topicPartition=f"{topic}-{partition}", offset=offset, value=value and value.decode())
        if records and request["commit"] == "after":
            app.commit()


def main():
    app, loop, stopping = None, None, threading.Event()
    for line in sys.stdin:
        request = json.loads(line)
        op = request["op"]
        try:
            if op in ("producer", "consumer"):
                app = {"kafka-python": KafkaPython, "librdkafka": Librdkafka}[sys.argv[1]](request)
                if op == "consumer":
                    loop = threading.Thread(target=poll_loop, args=(app, request, stopping), daemon=True)
                    loop.start()
            elif op == "send":
                for record in request["records"]:
                    send(app, request["name"], record)
                    if request.get("sync"):
                        app.client.flush()
            elif op == "flush":
                app.client.flush()
            elif op == "stop":
                stopping.set()
                if loop:
                    loop.join()
                app.close()
            else:
                raise ValueError(f"the Python driver cannot {op}")
            tell(id=request["id"])
        except Exception as failure:
            tell(id=request["id"], error=repr(failure))


main()
