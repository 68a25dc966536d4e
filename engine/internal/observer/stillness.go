package observer

import (
	"maps"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// Stillness measures how long a group's partitions had no working reader while they changed hands.
type Stillness struct {
	// Total adds up the time of every partition in every standstill.
	Total sim.Duration
	// Recent holds the latest standstills, oldest first.
	Recent  []Standstill
	readers map[protocol.TopicPartition]string
	stopped map[protocol.TopicPartition]sim.Time
	// gradual is set during a rebalance whose hand-overs come one by one, and extend once it has a standstill.
	gradual, extend bool
}

// Standstill runs from the moment that a first partition loses its reader until all of them have one again.
// The hand-overs of one broker-side rebalance make one standstill, even with pauses between them.
type Standstill struct {
	// Ended is 0 while it lasts.
	Began, Ended sim.Time
	// Partitions counts the hand-overs so far, Total their time and Longest the worst of them.
	Partitions     int64
	Total, Longest sim.Duration
}

const keptStandstills = 64

// Latest is the last standstill, or a zero one.
func (s *Stillness) Latest() Standstill {
	if len(s.Recent) == 0 {
		return Standstill{}
	}
	return s.Recent[len(s.Recent)-1]
}

// BeginGradual is told that a broker-side rebalance is under way.
func (s *Stillness) BeginGradual() {
	s.gradual, s.extend = true, s.extend || len(s.stopped) > 0
}

// EndGradual is told that no rebalance is under way any more.
func (s *Stillness) EndGradual() { s.gradual, s.extend = false, false }

// Stopped is told that a consumer has not been reading a partition since some time and has now lost it for good.
func (s *Stillness) Stopped(consumer string, tp protocol.TopicPartition, since sim.Time) {
	if s.readers[tp] != consumer {
		return // Another member took over before this one noticed.
	}
	if s.extend {
		s.Recent[len(s.Recent)-1].Ended = 0
	} else if len(s.stopped) == 0 {
		s.Recent = append(s.Recent[max(0, len(s.Recent)-keptStandstills+1):], Standstill{Began: since})
	}
	s.extend = s.gradual
	delete(s.readers, tp)
	s.stopped[tp] = since
}

// Resumed is told that a consumer has been given a partition. It returns the standstill that this ends, if any.
func (s *Stillness) Resumed(consumer string, tp protocol.TopicPartition, now sim.Time) (Standstill, bool) {
	if s.readers == nil {
		s.readers, s.stopped = map[protocol.TopicPartition]string{}, map[protocol.TopicPartition]sim.Time{}
	}
	s.readers[tp] = consumer
	since, wasStopped := s.stopped[tp]
	if !wasStopped {
		return Standstill{}, false
	}
	delete(s.stopped, tp)
	latest, waited := &s.Recent[len(s.Recent)-1], now.Sub(since)
	s.Total += waited
	latest.Partitions++
	latest.Total += waited
	latest.Longest = max(latest.Longest, waited)
	s.endIfOver(now)
	return *latest, latest.Ended != 0
}

// Forget stops waiting for the partitions that no member wants any more.
func (s *Stillness) Forget(now sim.Time, unwanted func(protocol.TopicPartition) bool) {
	if len(s.stopped) > 0 {
		maps.DeleteFunc(s.stopped, func(tp protocol.TopicPartition, _ sim.Time) bool { return unwanted(tp) })
		s.endIfOver(now)
	}
}

func (s *Stillness) endIfOver(now sim.Time) {
	last := len(s.Recent) - 1
	switch {
	case len(s.stopped) > 0:
	case s.Recent[last].Partitions == 0:
		s.Recent, s.extend = s.Recent[:last], false
	default:
		s.Recent[last].Ended = now
	}
}
