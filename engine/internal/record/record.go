// Package record holds records and the immutable batches that carry them, with the byte sizes that Kafka's format
// gives them. Where batches are stored is the partition log's job.
package record

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"strings"
)

// Bytes is a key or a value. Null and empty differ: an empty key is hashed, and only a null value is a tombstone.
type Bytes struct {
	Text    string
	Present bool
}

// Null is the missing key or value.
var Null Bytes

// Of wraps text that is present, even when empty.
func Of(text string) Bytes { return Bytes{Text: text, Present: true} }

// Record is one event.
type Record struct {
	Offset    int64
	Timestamp int64
	Key       Bytes
	Value     Bytes
	// Padding is a number of spaces that follow the value. They count in every size but take no memory, so that
	// megabyte segments are cheap to show.
	Padding int32
	Headers Headers
}

// PaddedValue is the value as a consumer receives it.
func (r *Record) PaddedValue() Bytes {
	if r.Padding == 0 {
		return r.Value
	}
	return Of(r.Value.Text + strings.Repeat(" ", int(r.Padding)))
}

// IsTombstone reports whether the record deletes its key in a compacted topic.
func (r *Record) IsTombstone() bool { return !r.Value.Present }

// Header is one header.
type Header struct {
	Key   string
	Value Bytes
}

// Headers are a record's headers, packed as Kafka packs them so that they cost no pointers. The zero value is none.
type Headers struct {
	count  int32
	packed string
}

// With returns the headers with one more at the end.
func (h Headers) With(key string, value Bytes) Headers {
	var space [128]byte
	packed := appendBytes(appendBytes(append(space[:0], h.packed...), Of(key)), value)
	return Headers{count: h.count + 1, packed: string(packed)}
}

// Len is the number of headers.
func (h Headers) Len() int { return int(h.count) }

// All yields the headers in order.
func (h Headers) All() iter.Seq[Header] {
	return func(yield func(Header) bool) {
		for source := (reader{data: h.packed}); !source.done(); {
			if !yield(Header{Key: source.bytes().Text, Value: source.bytes()}) {
				return
			}
		}
	}
}

// Size is the record's length inside a batch, where its offset and timestamp are stored as differences.
func (r *Record) Size(offsetDelta int32, timestampDelta int64) int {
	const attributes = 1
	body := attributes + varintSize(timestampDelta) + varintSize(int64(offsetDelta)) + r.payloadSize()
	return varintSize(int64(body)) + body
}

// SizeUpperBound is the producer's estimate for a batch of this record alone, which it holds against
// max.request.size and batch.size.
func (r *Record) SizeUpperBound() int {
	const largestRecordOverhead = 21
	return BatchOverhead + largestRecordOverhead + r.payloadSize()
}

func (r *Record) payloadSize() int {
	return bytesSize(r.Key, 0) + bytesSize(r.Value, int(r.Padding)) +
		varintSize(int64(r.Headers.count)) + len(r.Headers.packed)
}

func bytesSize(field Bytes, padding int) int {
	if !field.Present {
		return 1
	}
	length := len(field.Text) + padding
	return varintSize(int64(length)) + length
}

func varintSize(n int64) int {
	zigzag := uint64(n<<1 ^ n>>63)
	if zigzag < 0x80 {
		return 1
	}
	return (bits.Len64(zigzag) + 6) / 7
}

func appendBytes(packed []byte, field Bytes) []byte {
	if !field.Present {
		return binary.AppendVarint(packed, -1)
	}
	return append(binary.AppendVarint(packed, int64(len(field.Text))), field.Text...)
}

// reader unpacks what this package packed. It returns parts of its string, so reading allocates nothing.
type reader struct {
	data string
	at   int
}

func (r *reader) done() bool { return r.at >= len(r.data) }

func (r *reader) varint() int64 {
	var zigzag uint64
	for shift := 0; ; shift += 7 {
		b := r.data[r.at]
		r.at++
		zigzag |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return int64(zigzag>>1) ^ -int64(zigzag&1)
		}
	}
}

func (r *reader) bytes() Bytes {
	length := int(r.varint())
	if length < 0 {
		return Null
	}
	r.at += length
	return Of(r.data[r.at-length : r.at])
}
