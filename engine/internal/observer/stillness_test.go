package observer

import (
	"testing"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

func TestAGradualRebalanceIsOneStandstill(t *testing.T) {
	var s Stillness
	handOver := func(partition int32, from, to sim.Time) {
		tp := protocol.TopicPartition{Topic: "t", Partition: partition}
		s.Resumed("old", tp, 0)
		s.Stopped("old", tp, from)
		s.Resumed("new", tp, to)
	}
	s.BeginGradual()
	handOver(0, 10, 14)
	handOver(1, 40, 41)
	s.EndGradual()
	if want := (Standstill{Began: 10, Ended: 41, Partitions: 2, Total: 5, Longest: 4}); s.Latest() != want {
		t.Errorf("the rebalance gave %+v, want %+v", s.Latest(), want)
	}
	s.BeginGradual()
	handOver(2, 50, 52)
	if want := (Standstill{Began: 50, Ended: 52, Partitions: 1, Total: 2, Longest: 2}); s.Latest() != want {
		t.Errorf("the next rebalance gave %+v, want %+v", s.Latest(), want)
	}
}
