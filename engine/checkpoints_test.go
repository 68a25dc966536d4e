package engine

import (
	"runtime"
	"testing"
	"time"
)

func heapBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// The records that retention deletes would all stay in memory, in one checkpoint or another, if those were not dropped.
func TestCheckpointsStayWithinTheirBudget(t *testing.T) {
	const budget = 8 << 20
	s := New(DefaultSeed)
	s.KeepCheckpoints()
	s.timeline.checkpoints.budget = budget
	mustRun(t, s, `cluster --brokers 1 --config log.retention.check.interval.ms=1000
		kafka-topics --create --topic t --config retention.ms=2000 --config segment.ms=1000
		producer start p --topic t --config linger.ms=100; producer send p --rate 100 --size 10000; sleep 200s`)
	with, kept := heapBytes(), len(s.timeline.checkpoints.kept)
	s.timeline.checkpoints = nil
	if held := with - heapBytes(); held > budget || kept < 2 {
		t.Errorf("%d checkpoints hold %d bytes of the 200 MB that were written", kept, held)
	}
	runtime.KeepAlive(s)
}

func TestARewindDoesOnlyTheWorkSinceACheckpoint(t *testing.T) {
	s := withOrders(t)
	s.KeepCheckpoints()
	mustRun(t, s, "producer send shop --count 20000 --rate 100; sleep 200s")
	if s.Events() < 5*workBetween {
		t.Fatalf("the run has only %d events", s.Events())
	}
	for _, at := range []int{190, 20, 140, 60, 100} {
		before := s.Events()
		if s.SeekNow(s.WholeHistory().Journal.At(time.Duration(at) * time.Second)); s.Events()-before > workBetween*3/2 {
			t.Errorf("going to %d s took %d events", at, s.Events()-before)
		}
	}
}
