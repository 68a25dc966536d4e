package partlog

import (
	"strings"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

const startMillis = 1_800_000_000_000

func at(seconds int64) sim.Time { return sim.AtMillis(startMillis + 1000*seconds) }

func newLog(t testing.TB, configs ...string) *Log {
	t.Helper()
	overrides, err := settings.ParseOverrides(configs)
	if err != nil {
		t.Fatal(err)
	}
	config, err := (&settings.Broker{}).Topic(overrides)
	if err != nil {
		t.Fatal(err)
	}
	log := New(protocol.TopicPartition{Topic: "t"}, config)
	log.BeginEpoch(0)
	return &log
}

// batchOf reads key=value; a lone key is a tombstone, and =value has a null key.
func batchOf(when sim.Time, records ...string) *record.Batch {
	var builder record.Builder
	for _, each := range records {
		key, value, hasValue := strings.Cut(each, "=")
		builder.Append(&record.Record{
			Timestamp: when.Millis(), Key: record.Bytes{Text: key, Present: key != ""}, Value: record.Bytes{Text: value, Present: hasValue},
		})
	}
	return builder.Build()
}

func from(batch *record.Batch, producerID int64, epoch int16, sequence int32) *record.Batch {
	batch.ProducerID, batch.ProducerEpoch, batch.BaseSequence = producerID, epoch, sequence
	return batch
}

func inTransaction(batch *record.Batch) *record.Batch {
	batch.Transactional = true
	return batch
}

// put appends a batch at its own time, as the only replica.
func put(t testing.TB, log *Log, batch *record.Batch) Appended {
	t.Helper()
	appended := log.Append(batch, sim.AtMillis(batch.MaxTimestamp))
	if appended.Error != protocol.None {
		t.Fatalf("append: %s", appended.Error)
	}
	log.SetHighWatermark(log.LogEndOffset())
	return appended
}

func offsetsOf(log *Log) []int64 {
	var offsets []int64
	for batch := range log.Batches(0) {
		for cursor := batch.Cursor(); batch.Control == record.Data && cursor.Next(); {
			if cursor.Offset >= log.LogStartOffset() {
				offsets = append(offsets, cursor.Offset)
			}
		}
	}
	return offsets
}

func want[T comparable](t testing.TB, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Fatalf("%s is %v, want %v", what, got, expected)
	}
}
