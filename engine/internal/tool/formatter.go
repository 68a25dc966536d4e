package tool

import (
	"strconv"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

const (
	defaultFormatter   = "org.apache.kafka.tools.consumer.DefaultMessageFormatter"
	silentFormatter    = "org.apache.kafka.tools.consumer.NoOpMessageFormatter"
	stringDeserializer = "org.apache.kafka.common.serialization.StringDeserializer"
)

var formatterProperties = []string{
	"print.timestamp", "print.partition", "print.offset", "print.delivery", "print.epoch", "print.headers", "print.key",
	"print.value", "key.separator", "line.separator", "headers.separator", "null.literal", "key.deserializer",
	"value.deserializer", "headers.deserializer",
}

// formatter words a record for the console consumer. Its zero value prints nothing.
type formatter struct {
	timestamp, partition, offset, delivery, epoch, headers, key, value bool
	keySeparator, lineSeparator, headersSeparator, null                string
}

func newFormatter(class string, properties settings.Overrides) (formatter, error) {
	if class == silentFormatter {
		return formatter{}, nil
	}
	if class != defaultFormatter {
		return formatter{}, text.M("tool.consume.no-formatter", text.S("class", class))
	}
	for _, name := range []string{"key.deserializer", "value.deserializer", "headers.deserializer"} {
		if class := valueOr(properties, name, stringDeserializer); class != stringDeserializer {
			return formatter{}, text.M("tool.consume.no-deserializer", text.S("class", class), text.S("string", stringDeserializer))
		}
	}
	prints := func(field string) bool { return isTrue(valueOr(properties, "print."+field, "")) }
	return formatter{
		timestamp: prints("timestamp"), partition: prints("partition"), offset: prints("offset"), delivery: prints("delivery"),
		epoch: prints("epoch"), headers: prints("headers"), key: prints("key"), value: isTrue(valueOr(properties, "print.value", "true")),
		keySeparator: valueOr(properties, "key.separator", "\t"), lineSeparator: valueOr(properties, "line.separator", "\n"),
		headersSeparator: valueOr(properties, "headers.separator", ","), null: valueOr(properties, "null.literal", "null"),
	}, nil
}

// origin is what a record's partition and batch say about it.
type origin struct {
	partition     int32
	logAppendTime bool
}

func (f *formatter) appendRecord(out []byte, from origin, r *record.Record) []byte {
	separator, ending := "", ""
	field := func(label string) []byte {
		out = append(append(out, separator...), label...)
		separator, ending = f.keySeparator, f.lineSeparator
		return out
	}
	if f.timestamp && from.logAppendTime {
		out = strconv.AppendInt(field("LogAppendTime:"), r.Timestamp, 10)
	} else if f.timestamp {
		out = strconv.AppendInt(field("CreateTime:"), r.Timestamp, 10)
	}
	if f.partition {
		out = strconv.AppendInt(field("Partition:"), int64(from.partition), 10)
	}
	if f.offset {
		out = strconv.AppendInt(field("Offset:"), r.Offset, 10)
	}
	// Kafka's tool hands its formatter a copy of the record that has neither of these two.
	if f.delivery {
		field("Delivery:NOT_PRESENT")
	}
	if f.epoch {
		field("Epoch:NOT_PRESENT")
	}
	if f.headers {
		out = f.appendHeaders(field(""), r.Headers)
	}
	if f.key {
		field(f.orNull(r.Key))
	}
	if f.value {
		field(f.orNull(r.PaddedValue()))
	}
	return append(out, ending...)
}

func (f *formatter) appendHeaders(out []byte, headers record.Headers) []byte {
	if headers.Len() == 0 {
		return append(out, "NO_HEADERS"...)
	}
	separator := ""
	for header := range headers.All() {
		out = append(out, separator+header.Key+":"+f.orNull(header.Value)...)
		separator = f.headersSeparator
	}
	return out
}

func (f *formatter) orNull(field record.Bytes) string {
	if !field.Present {
		return f.null
	}
	return field.Text
}
