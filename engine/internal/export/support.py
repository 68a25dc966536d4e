"""What the programs in this folder share: sending and polling text, a group's database, and a handler's tools."""

import argparse
import contextlib
import hashlib
import itertools
import json
import math
import os
import pickle
import signal
import sqlite3
import sys
import threading
import zlib
from decimal import Decimal
from pathlib import Path
from random import choice, randrange
from time import monotonic, sleep
from types import SimpleNamespace

from kafka import OffsetAndMetadata, TopicPartition
from kafka.coordinator.assignors.cooperative_sticky import CooperativeStickyAssignor
from kafka.coordinator.assignors.range import RangePartitionAssignor
from kafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from kafka.coordinator.assignors.sticky.sticky_assignor import StickyPartitionAssignor
from kafka.partitioner import Partitioner

FOLDER = Path(__file__).parent


def servers(default):
    return os.environ.get("BOOTSTRAP_SERVERS", default).split(",")


# Producing. Kafka stores bytes; these programs, like the sandbox, use UTF-8 text.


def encoded(text):
    return None if text is None else text.encode()


def decoded(data):
    return None if data is None else data.decode(errors="replace")


class Sender:
    """Sends text through a producer, and counts what Kafka answers."""

    def __init__(self, producer):
        self.producer, self.sent, self.failures = producer, 0, []

    def __call__(self, topic, key=None, value=None, headers=(), **options):
        headers = [(name, encoded(text)) for name, text in headers]
        answer = self.producer.send(topic, key=encoded(key), value=encoded(value), headers=headers, **options)
        answer.add_errback(self.failures.append)
        self.sent += 1

    def finish(self):
        self.producer.flush()
        self.producer.close()
        print(f"sent {self.sent}, failed {len(self.failures)}")
        if self.failures:
            sys.exit(repr(self.failures[0]))


def rows(file, count):
    with open(FOLDER / file, encoding="utf-8") as lines:
        yield from map(json.loads, itertools.islice(lines, count))


def padded(text, size):
    return text + " " * (size - len(text.encode()))


def for_ever():
    return itertools.count()


def paced(items, per_second):
    start, stop = monotonic(), on_interrupt()
    for n, item in enumerate(items):
        if stop.wait(start + n / per_second - monotonic()):
            return
        yield item


@contextlib.contextmanager
def transaction(producer, consumer=None):
    """Commits what is sent inside, together with the consumer's positions if there is one."""
    producer.begin_transaction()
    yield
    if consumer:
        positions = {tp: OffsetAndMetadata(consumer.position(tp), "", -1) for tp in consumer.assignment()}
        producer.send_offsets_to_transaction(positions, consumer.group_metadata())
    producer.commit_transaction()


def crc32(key):
    return zlib.crc32(key)


def fnv1a(key):
    result = 0x811C9DC5
    for byte in key:
        result = (result ^ byte) * 0x01000193 & 0xFFFFFFFF
    return min(result, 2**32 - result)


class Hashing(Partitioner):
    """Places keys as librdkafka does, which is not as Java and kafka-python do."""

    def __init__(self, hash_of):
        self.hash_of = hash_of

    def partition(self, topic, key, serialized_key, value, serialized_value, cluster):
        partitions = sorted(cluster.partitions_for_topic(topic))
        return partitions[self.hash_of(serialized_key) % len(partitions)] if serialized_key else choice(partitions)


class IgnoreKeys(Partitioner):
    def partition(self, topic, key, serialized_key, value, serialized_value, cluster):
        return choice(sorted(cluster.partitions_for_topic(topic)))


class RoundRobin(Partitioner):
    def __init__(self):
        self.turns = itertools.count()

    def partition(self, topic, key, serialized_key, value, serialized_value, cluster):
        return next(self.turns) % len(cluster.partitions_for_topic(topic))


# Consuming.


def on_interrupt():
    """Makes Ctrl-C set an event, so that a loop can end between two records and not inside one."""
    stop = threading.Event()
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    return stop


def as_text(record):
    return SimpleNamespace(
        topic=record.topic,
        partition=record.partition,
        offset=record.offset,
        key=decoded(record.key),
        value=decoded(record.value),
        headers=[(name, decoded(data)) for name, data in record.headers],
        timestamp=record.timestamp,
    )


def polls(consumer, every=0):
    """Yields each poll's records. With every, it rests once it has caught up, until the next period begins."""
    options = argparse.ArgumentParser()
    options.add_argument("--idle", type=float, default=math.inf, metavar="SECONDS", help="close after this long with no record")
    idle, stop = options.parse_args().idle, on_interrupt()
    start = next_run = monotonic()
    close_at = math.inf  # Joining the group does not count as idle time.
    while not stop.is_set() and monotonic() < close_at:
        resting, assigned = monotonic() < next_run, consumer.assignment()
        if every:
            (consumer.pause if resting else consumer.resume)(*assigned)
        records = [as_text(record) for batch in consumer.poll(timeout_ms=1000).values() for record in batch]
        if records:
            yield records
        elif every and assigned and not resting:
            next_run = start + every * math.ceil((monotonic() - start) / every)
        if records or assigned and close_at == math.inf:
            close_at = monotonic() + idle


class Database:
    """A group's state, in a file that its consumers share. A change is saved whole or not at all."""

    def __init__(self, group):
        (FOLDER / "state").mkdir(exist_ok=True)
        name = "".join(filter(str.isalnum, group))[:40] + "-" + hashlib.sha256(group.encode()).hexdigest()[:8]
        self.file = sqlite3.connect(FOLDER / "state" / f"{name}.db", timeout=300)
        self.file.execute("CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, data BLOB)")

    @contextlib.contextmanager
    def state(self):
        with self.file:
            self.file.execute("BEGIN IMMEDIATE")
            saved = self.file.execute("SELECT data FROM state").fetchone()
            state = pickle.loads(saved[0]) if saved else {}
            yield state
            self.file.execute("REPLACE INTO state VALUES (1, ?)", [pickle.dumps(state)])

    def show(self):
        with self.state() as state:
            for key, value in state.items():
                print(f"{key} = {value!s:.200}")


def exact_json(text):
    return json.loads(text, parse_float=Decimal)


def number(value):
    """Reads 12, "12.50" or "1 200,5" exactly."""
    return Decimal("".join(str(value).split()).replace(",", "."))


def load_handler(file, send=None):
    """Runs a handler's file with the names that the sandbox gives it."""

    def decode(text, default=...):
        try:
            return json.loads(text)
        except (TypeError, ValueError):
            if default is ...:
                raise
            return default

    def encode(value):
        return json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False)

    def fail(*words, sep=" "):
        raise RuntimeError(sep.join(map(str, words)))

    tools = SimpleNamespace(loads=json.loads, dumps=json.dumps, decode=decode, encode=encode)
    names = {"json": tools, "math": math, "send": send, "fail": fail}
    exec(compile((FOLDER / file).read_text(encoding="utf-8"), FOLDER / file, "exec"), names)
    return names["handle"]
