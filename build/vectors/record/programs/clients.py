"""Prints what kafka-python and librdkafka do: clients.py keys | definitions | verdicts."""

import ast
import ctypes
import importlib.metadata
import json
import logging
import socket
import sys
import tempfile
from pathlib import Path

import confluent_kafka
import kafka
from kafka.partitioner.default import DefaultPartitioner

PARTITION_COUNTS = (3, 4, 12, 50, 997)


def emit(**row):
    print(json.dumps(row, ensure_ascii=False, separators=(",", ":")))


def librdkafka():
    """Loads the library that the confluent-kafka wheel carries, for the C functions that Python does not expose."""
    files = importlib.metadata.files("confluent-kafka")
    return ctypes.CDLL(str(next(f for f in files if f.name.startswith("librdkafka")).locate()))


class Cluster:
    """Metadata of one topic, t, whose partitions are all available."""

    def __init__(self, count):
        self.count = count

    def topics(self):
        return {"t"}

    def partitions_for_topic(self, _topic):
        return set(range(self.count))

    available_partitions_for_topic = partitions_for_topic


def keys():
    library = librdkafka()
    for key in Path("keys.txt").read_text(encoding="utf-8").splitlines():
        data = key.encode()
        place = DefaultPartitioner().partition
        emit(by="kafka-python", key=key, partitions={n: place("t", key, data, None, None, Cluster(n)) for n in PARTITION_COUNTS})
        for name in ("consistent", "murmur2", "fnv1a"):
            place = getattr(library, "rd_kafka_msg_partitioner_" + name)
            size = ctypes.c_size_t(len(data))
            emit(by=name, key=key, partitions={n: place(None, data, size, n, None, None) for n in PARTITION_COUNTS})


def python_default(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float, str)):
        return str(value)
    if isinstance(value, tuple):
        return ",".join(assignor.name for assignor in value)
    return ""


def librdkafka_properties():
    """Yields the cells of each row of the library's own table of properties."""
    libc = ctypes.CDLL(None)
    libc.fopen.restype = ctypes.c_void_p
    with tempfile.NamedTemporaryFile("r") as table:
        stream = ctypes.c_void_p(libc.fopen(table.name.encode(), b"w"))
        librdkafka().rd_kafka_conf_properties_show(stream)
        libc.fclose(stream)
        for line in table:
            cells = [cell.strip() for cell in line.split("|")]
            if len(cells) > 5 and cells[1] in ("*", "P", "C"):
                yield cells


def definitions():
    for scope, client in (("producer", kafka.KafkaProducer), ("consumer", kafka.KafkaConsumer)):
        for name, value in sorted(client.DEFAULT_CONFIG.items()):
            emit(client="kafka-python", scope=scope, name=name, default=python_default(value))
    for scope, letter in (("producer", "P"), ("consumer", "C")):
        found = {}
        for name, applies, valid, default, *_ in librdkafka_properties():
            if applies in ("*", letter):
                found.setdefault(name, (valid, default))  # a later row of the same name is a legacy one
        for name, (valid, default) in sorted(found.items()):
            # Default paths and feature lists depend on how the wheel was built.
            default = "" if " " in default else default
            emit(client="librdkafka", scope=scope, name=name, default=default, valid=valid)


def literal(text):
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def attempt(client, scope, settings, address):
    """Starts and closes a client, and returns what more there is to record about it."""
    if client == "librdkafka":  # with no bootstrap.servers it connects to nothing
        settings["log_level"] = 0
        if scope == "producer":
            confluent_kafka.Producer(settings)
        else:
            confluent_kafka.Consumer({"group.id": "g", **settings}).close()
        return {}
    settings = {name: literal(value) for name, value in settings.items()}
    settings.update(bootstrap_servers=address, api_version=(4, 0))
    if scope == "consumer":
        kafka.KafkaConsumer(group_id="g", **settings).close(autocommit=False, timeout_ms=0)
        return {}
    producer = kafka.KafkaProducer(**settings)
    producer.close(timeout=0)
    return {"idempotent": producer.config["enable_idempotence"]}


def verdicts():
    logging.disable()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        for line in Path("combinations.txt").read_text(encoding="utf-8").splitlines():
            if not line.startswith(("kafka-python ", "librdkafka ")):
                continue
            client, scope, *pairs = line.split(" ")
            try:
                emit(line=line, **attempt(client, scope, dict(pair.split("=", 1) for pair in pairs), address))
            except confluent_kafka.KafkaException as thrown:
                emit(line=line, error="KafkaException", message=thrown.args[0].str())
            except (kafka.errors.KafkaError, ValueError) as thrown:
                emit(line=line, error=type(thrown).__name__, message=thrown.args[0])


{"keys": keys, "definitions": definitions, "verdicts": verdicts}[sys.argv[1]]()
