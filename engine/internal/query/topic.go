package query

import (
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/observer"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
)

var topicSubject = subject{word: "topic", placeholder: "T", names: Topics, find: FindTopic, fields: []field{
	{word: "partitions", help: "help.topic.partitions", read: func(a *asked) Value { return number(len(a.topic().Partitions)) }},
	{word: "records", help: "help.topic.records", read: sumOfLogs((*partlog.Log).Records)},
	{word: "used-partitions", help: "help.topic.used-partitions", read: sumOfLogs(func(log *partlog.Log) int64 { return min(log.Records(), 1) })},
	{word: "fullest", help: "help.topic.fullest", read: fullestPartition},
	{word: "deleted", help: "help.topic.deleted", read: sumOfLogs((*partlog.Log).LogStartOffset)},
	{word: "keys", help: "help.topic.keys", read: func(a *asked) Value { return number(len(a.keys().homes)) }},
	{word: "split-keys", help: "help.topic.split-keys", read: func(a *asked) Value { return number(a.keys().split) }},
	{word: "keyless", help: "help.topic.keyless", read: func(a *asked) Value { return number(a.keys().keyless) }},
	{word: "tombstones", help: "help.topic.tombstones", read: func(a *asked) Value { return number(a.keys().tombstones) }},
	{word: "with-headers", help: "help.topic.with-headers", read: func(a *asked) Value { return number(a.keys().withHeaders) }},
	{word: "backdated", help: "help.topic.backdated", read: func(a *asked) Value { return number(a.keys().backdated) }},
	{word: "append-timed", help: "help.topic.append-timed", read: func(a *asked) Value { return number(a.keys().appendTimed) }},
	{word: "replication-factor", help: "help.topic.replication-factor", read: func(a *asked) Value { return number(len(a.topic().Partitions[0].Replicas)) }},
	{word: "under-replicated", help: "help.topic.under-replicated", read: underReplicated},
	{word: "setting", help: "help.setting", argument: command.TopicSettings, read: topicSetting},
}}

var partitionSubject = subject{word: "partition", placeholder: "T-P", names: Partitions, find: discardingValue(FindPartition), fields: []field{
	{word: "start", help: "help.partition.start", read: ofLog((*partlog.Log).LogStartOffset)},
	{word: "end", help: "help.partition.end", read: ofLog((*partlog.Log).LogEndOffset)},
	{word: "high-watermark", help: "help.partition.high-watermark", read: ofLog((*partlog.Log).HighWatermark)},
	{word: "last-stable", help: "help.partition.last-stable", read: ofLog((*partlog.Log).LastStableOffset)},
	{word: "records", help: "help.partition.records", read: ofLog((*partlog.Log).Records)},
	{word: "gaps", help: "help.partition.gaps", read: ofLog(func(log *partlog.Log) int64 { return log.LogEndOffset() - log.LogStartOffset() - log.Records() })},
	{word: "offsets", help: "help.partition.offsets", read: storedOffsets},
	{word: "segments", help: "help.partition.segments", read: ofLog((*partlog.Log).SegmentCount)},
	{word: "bytes", help: "help.partition.bytes", read: ofLog((*partlog.Log).Bytes)},
	{word: "leader", help: "help.partition.leader", read: func(a *asked) Value {
		return numberIf(a.partition().Leader, a.partition().Leader != protocol.NoBroker)
	}},
	{word: "replicas", help: "help.partition.replicas", read: func(a *asked) Value { return brokerList(a.partition().Replicas) }},
	{word: "isr", help: "help.partition.isr", read: func(a *asked) Value { return brokerList(slices.Sorted(slices.Values(a.partition().ISR))) }},
}}

func discardingValue[T any](find func(*world.World, string) (T, error)) func(*world.World, string) error {
	return func(w *world.World, name string) error {
		_, err := find(w, name)
		return err
	}
}

func (a *asked) topic() *protocol.TopicImage { return a.Image().Topic(a.name) }

// named is a partition that Ask has already found.
func (a *asked) named(name string) protocol.TopicPartition {
	tp, _ := FindPartition(a.World, name)
	return tp
}

func (a *asked) partition() *protocol.PartitionImage { return a.Image().Partition(a.named(a.name)) }

// log is nil for the moment between a partition's creation and a broker hearing of it.
func (a *asked) log(tp protocol.TopicPartition) *partlog.Log {
	if replica := a.Replica(tp); replica != nil {
		return &replica.Log
	}
	return nil
}

func ofLog[N ~int | ~int64](read func(*partlog.Log) N) func(*asked) Value {
	return func(a *asked) Value {
		if log := a.log(a.named(a.name)); log != nil {
			return number(read(log))
		}
		return none
	}
}

func (a *asked) logs(topic string) (logs []*partlog.Log) {
	for _, tp := range partitionsOf(a.World, topic) {
		if log := a.log(tp); log != nil {
			logs = append(logs, log)
		}
	}
	return logs
}

func sumOfLogs(read func(*partlog.Log) int64) func(*asked) Value {
	return func(a *asked) Value {
		var sum int64
		for _, log := range a.logs(a.name) {
			sum += read(log)
		}
		return number(sum)
	}
}

func fullestPartition(a *asked) Value {
	var most int64
	for _, log := range a.logs(a.name) {
		most = max(most, log.Records())
	}
	return number(most)
}

func underReplicated(a *asked) Value {
	count := 0
	for _, partition := range a.topic().Partitions {
		if len(partition.ISR) < len(partition.Replicas) {
			count++
		}
	}
	return number(count)
}

func topicSetting(a *asked) Value {
	topic := a.topic()
	holder := a.Broker(topic.Partitions[0].Replicas[0])
	for _, described := range holder.Settings().DescribeTopic(settings.FromConfigs(topic.Configs)) {
		if described.Name == a.argument {
			return word(described.Value)
		}
	}
	return none
}

func storedOffsets(a *asked) Value {
	log := a.log(a.named(a.name))
	if log == nil {
		return none
	}
	whole := observer.Range{From: log.LogStartOffset(), To: log.LogEndOffset()}
	if log.Records() == whole.Len() {
		return offsetList([]observer.Range{whole})
	}
	var stored observer.Ranges
	for batch := range log.Batches(whole.From) {
		switch {
		case batch.Control != record.Data:
		case !batch.HasGaps():
			stored.Add(observer.Range{From: batch.BaseOffset, To: batch.NextOffset()})
		default:
			for cursor := batch.Cursor(); cursor.Next(); {
				stored.Add(observer.Range{From: cursor.Offset, To: cursor.Offset + 1})
			}
		}
	}
	return offsetList(stored.Within(whole))
}
