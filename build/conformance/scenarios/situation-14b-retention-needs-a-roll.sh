# A segment lives as long as its newest record, so old records go only after a roll.
cluster --brokers 1 --config log.retention.check.interval.ms=1000 --config log.cleaner.backoff.ms=500
kafka-topics.sh --create --topic busy --config retention.ms=600000
kafka-topics.sh --create --topic rolling --config retention.ms=600000 --config segment.ms=600000
producer start p --topic busy
producer start q --topic rolling
kafka-configs.sh --alter --topic busy --add-config retention.ms=-1
kafka-configs.sh --alter --topic rolling --add-config retention.ms=-1
producer send p --value old --timestamp=-1h --sync
producer send p --value older --timestamp=-55m --sync
producer send p --value new --sync
producer send q --value old --timestamp=-1h --sync
producer send q --value older --timestamp=-55m --sync
producer send q --value new --sync
producer flush p
producer flush q
show partition busy-0 segments
show partition rolling-0 segments
kafka-configs.sh --alter --topic busy --add-config retention.ms=600000
kafka-configs.sh --alter --topic rolling --add-config retention.ms=600000
wait partition rolling-0 start is 2
sleep 3s
show partition busy-0 offsets
show partition rolling-0 offsets
