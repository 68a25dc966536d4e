package record

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func build(records ...Record) *Batch {
	var builder Builder
	for i := range records {
		builder.Append(&records[i])
	}
	return builder.Build()
}

func unpack(batch *Batch) (records []Record) {
	for cursor := batch.Cursor(); cursor.Next(); {
		records = append(records, cursor.Record)
	}
	return records
}

func TestSizesFollowKafkasFormat(t *testing.T) {
	for name, c := range map[string]struct {
		batch *Batch
		want  int32
	}{
		"null key and value": {build(Record{}), 61 + 7},
		"ten bytes":          {build(Record{Value: Of("0123456789")}), 61 + 17},
		"padded to ten":      {build(Record{Value: Of("012"), Padding: 7}), 61 + 17},
		// 64 needs two bytes as a zigzag varint, and so does the record's length.
		"sixty-four bytes": {build(Record{Value: Of(strings.Repeat("x", 64))}), 61 + 7 + 64 + 2},
		"one header":       {build(Record{Headers: Headers{}.With("a", Of("b"))}), 61 + 7 + 4},
		"marker":           {NewMarker(CommitMarker, 1, 0, 0), 78},
	} {
		if c.batch.Size != c.want {
			t.Errorf("%s: got %d bytes, want %d", name, c.batch.Size, c.want)
		}
	}
}

func TestRecordsComeBackAsTheyWentIn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	field := func() Bytes {
		if random.IntN(4) == 0 {
			return Null
		}
		return Of(strings.Repeat("я", random.IntN(100)))
	}
	for range 200 {
		records := make([]Record, 1+random.IntN(150))
		for i := range records {
			records[i] = Record{Offset: int64(i), Timestamp: random.Int64N(1 << 42), Key: field(), Value: field()}
			for range random.IntN(3) {
				records[i].Headers = records[i].Headers.With("h", field())
			}
		}
		batch := build(records...)
		if !slices.Equal(unpack(batch), records) {
			t.Fatal("the records changed")
		}
		even := func(r *Record) bool { return r.Offset%2 == 0 }
		filtered := batch.Filter(even)
		want := slices.DeleteFunc(records, func(r Record) bool { return !even(&r) })
		if !slices.Equal(unpack(filtered), want) || filtered.NextOffset() != batch.NextOffset() {
			t.Fatal("filtering must keep offsets, timestamps and the batch's extent")
		}
	}
}

func TestHeadersKeepTheirOrderAndNulls(t *testing.T) {
	got := slices.Collect(Headers{}.With("a", Of("")).With("a", Null).All())
	if want := []Header{{"a", Of("")}, {"a", Null}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
