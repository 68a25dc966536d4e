package record

import (
	"strings"
	"testing"

	"kafkasandbox/engine/internal/vectortest"
)

func TestBatchesAreAsLargeAsKafkas(t *testing.T) {
	type vector struct {
		Marker                     bool
		Count, Key, Value, Headers int
		Gap                        int64
		Size, UpperBound           int
	}
	ofLength := func(length int) Bytes {
		if length < 0 {
			return Null
		}
		return Of(strings.Repeat("x", length))
	}
	for _, v := range vectortest.Load[vector](t, "batches.json") {
		if v.Marker {
			if got := NewMarker(CommitMarker, 1, 0, 0).Size; int(got) != v.Size {
				t.Errorf("a marker takes %d bytes, Kafka's %d", got, v.Size)
			}
			continue
		}
		written := Record{Key: ofLength(v.Key), Value: ofLength(v.Value)}
		for range v.Headers {
			written.Headers = written.Headers.With("trace", Of("abc"))
		}
		padded := written
		if v.Value > 0 {
			padded.Value, padded.Padding = Of(""), int32(v.Value)
		}
		for _, r := range []Record{written, padded} {
			var builder Builder
			for i := range v.Count {
				r.Timestamp = 1_798_761_600_000 + int64(i)*v.Gap
				builder.Append(&r)
			}
			if size := int(builder.Build().Size); size != v.Size || r.SizeUpperBound() != v.UpperBound {
				t.Errorf("%+v: our size is %d and our upper bound %d", v, size, r.SizeUpperBound())
			}
		}
	}
}
