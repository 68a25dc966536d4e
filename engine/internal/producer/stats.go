package producer

import (
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// Stats are a producer's figures since it started.
type Stats struct {
	// Handed counts the calls of send(); each ends as Acked or Failed.
	Handed, Acked, Failed      int64
	Requests, Batches, Retries int64
	// Bytes are those of the acknowledged batches.
	Bytes              int64
	FirstSend, LastAck sim.Time
	// Latency runs from send() to the acknowledgement.
	LatencySum, LatencyMax sim.Duration
	// latencies counts records by whole milliseconds of their batch's mean latency.
	latencies map[int64]int64
}

func (s *Stats) began(now sim.Time) {
	if s.Handed++; s.Handed == 1 {
		s.FirstSend = now
	}
}

// acknowledge takes the age of a batch, and the sum of how much younger than it each of its records is.
func (s *Stats) acknowledge(now sim.Time, batch *record.Batch, age, younger sim.Duration) {
	count := int64(batch.Count)
	sum := max(age*sim.Duration(count)-younger, 0)
	s.Acked += count
	s.Bytes += int64(batch.Size)
	s.LastAck = now
	s.LatencySum += sum
	s.LatencyMax = max(s.LatencyMax, age)
	if s.latencies == nil {
		s.latencies = map[int64]int64{}
	}
	s.latencies[sum.Millis()/count] += count
}

// Throughput is acknowledged records a second, from the first send to the last acknowledgement.
func (s *Stats) Throughput() int64 {
	return s.Acked * int64(sim.Second) / int64(max(s.LastAck.Sub(s.FirstSend), sim.Millisecond))
}

// LatencyMean is the mean over acknowledged records.
func (s *Stats) LatencyMean() sim.Duration { return s.LatencySum / sim.Duration(max(s.Acked, 1)) }

// LatencyPercentile is in whole milliseconds; 500 per mille is the median.
func (s *Stats) LatencyPercentile(perMille int64) (ms int64) {
	below := s.Acked * perMille / 1000
	for _, ms = range sim.Keys(s.latencies) {
		if below -= s.latencies[ms]; below < 0 {
			break
		}
	}
	return ms
}
