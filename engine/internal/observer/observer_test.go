package observer

import (
	"math/rand/v2"
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
)

var orders = protocol.TopicPartition{Topic: "orders"}

func TestRangesAgreeWithAPlainSet(t *testing.T) {
	const span = 60
	random := rand.New(rand.NewPCG(1, 0))
	anyRange := func() Range {
		from := random.Int64N(span - 8)
		return Range{From: from, To: from + random.Int64N(8)}
	}
	fill := func() (ranges Ranges, set [span]bool) {
		for range random.IntN(10) {
			added, fresh := anyRange(), int64(0)
			for offset := added.From; offset < added.To; offset++ {
				if !set[offset] {
					set[offset], fresh = true, fresh+1
				}
			}
			if got := ranges.Add(added); got != fresh {
				t.Fatalf("adding %v: %d new offsets, want %d", added, got, fresh)
			}
		}
		return ranges, set
	}
	for range 500 {
		a, inA := fill()
		b, inB := fill()
		bounds := anyRange()
		for offset := range int64(span) {
			if a.Without(b).Contains(offset) != (inA[offset] && !inB[offset]) ||
				a.Within(bounds).Contains(offset) != (inA[offset] && bounds.From <= offset && offset < bounds.To) {
				t.Fatalf("offset %d of %v, %v and %v", offset, a, b, bounds)
			}
		}
	}
}

func TestOnlyWhatTheNewLeaderLacksIsLost(t *testing.T) {
	var score Observer
	score.Elected(orders, []EpochStart{{0, 0}})
	score.Acknowledged(Written{Producer: "shop", Partition: orders, Range: Range{0, 8}})
	losses := score.Elected(orders, []EpochStart{{0, 0}, {1, 5}})
	if len(losses) != 1 || losses[0].Range != (Range{5, 8}) {
		t.Fatalf("got losses %v, want offsets 5 to 7", losses)
	}
	if score.Acknowledged(Written{Producer: "shop", Partition: orders, Range: Range{8, 10}}) != 2 {
		t.Error("what the deposed leader still acknowledges is lost at once")
	}
	score.Acknowledged(Written{Producer: "shop", Partition: orders, Epoch: 1, Range: Range{5, 7}})
	if got := score.Lost("shop"); got != 5 {
		t.Errorf("got %d lost, want 5: offsets that are used again hold other records", got)
	}
}

func TestMissedLeavesOutMarkersAndAbortedRecords(t *testing.T) {
	var score Observer
	score.Appended(orders, &record.Batch{BaseOffset: 0, LastOffsetDelta: 3})
	score.Appended(orders, &record.Batch{BaseOffset: 4, LastOffsetDelta: 1, Transactional: true})
	score.Appended(orders, &record.Batch{BaseOffset: 6, Transactional: true, Control: record.AbortMarker})
	score.Appended(orders, &record.Batch{BaseOffset: 7, LastOffsetDelta: 2})
	group := score.Group("billing")
	group.Moved(orders, 1)
	group.Did("c1", orders, Range{1, 3})
	group.Moved(orders, 9)
	if repeats := group.Did("c2", orders, Range{2, 3}); repeats != 1 || group.Duplicates() != 1 {
		t.Errorf("got %d repeats, want 1", repeats)
	}
	if got := score.Missed(group); got != 3 {
		t.Errorf("got %d missed, want offsets 3, 7 and 8", got)
	}
}
