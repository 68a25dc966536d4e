package report

import (
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/spreadsheet"
)

const isoMillis = "2006-01-02T15:04:05.000Z"

func exportHeader(format string) []byte {
	if format != "csv" {
		return nil
	}
	return spreadsheet.CSV([][]string{{"partition", "offset", "timestamp", "key", "value", "headers", "transaction"}})
}

func appendExported(out []byte, format string, batch *storedBatch, r *record.Record) []byte {
	if format == "" {
		return out
	}
	partition, offset := strconv.Itoa(int(batch.partition)), strconv.FormatInt(r.Offset, 10)
	timestamp := time.UnixMilli(r.Timestamp).UTC().Format(isoMillis)
	if format == "csv" {
		headers := ""
		if r.Headers.Len() > 0 {
			headers = string(appendHeaders(nil, r.Headers))
		}
		return spreadsheet.AppendRow(out, partition, offset, timestamp, r.Key.Text, r.Value.Text, headers, batch.transaction)
	}
	out = append(out, `{"partition":`+partition+`,"offset":`+offset+`,"timestamp":"`+timestamp+`","key":`...)
	out = appendNullable(append(appendNullable(out, r.Key), `,"value":`...), r.Value)
	if r.Headers.Len() > 0 {
		out = appendHeaders(append(out, `,"headers":`...), r.Headers)
	}
	if batch.transaction != "" {
		out = append(out, `,"transaction":"`+batch.transaction+`"`...)
	}
	return append(out, "}\n"...)
}

// appendHeaders writes pairs, because a name may come more than once.
func appendHeaders(out []byte, headers record.Headers) []byte {
	opening := "[["
	for header := range headers.All() {
		out = appendNullable(append(out, opening...), record.Of(header.Key))
		out, opening = append(appendNullable(append(out, ','), header.Value), ']'), ",["
	}
	return append(out, ']')
}

func appendNullable(out []byte, field record.Bytes) []byte {
	if !field.Present {
		return append(out, "null"...)
	}
	return datafile.AppendJSONString(out, strings.ToValidUTF8(field.Text, "\ufffd"))
}
