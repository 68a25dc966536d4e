// Package sim is the simulation kit: integer time, the event queue, keyed randomness, and copies and digests of
// plain data. It knows nothing about Kafka.
package sim

import (
	"math"
	"time"
)

// Time is microseconds since the Unix epoch on the simulated clock.
type Time int64

// Duration is a length of simulated time in microseconds.
type Duration int64

// Units of time.
const (
	Microsecond Duration = 1
	Millisecond          = 1000 * Microsecond
	Second               = 1000 * Millisecond
	Minute               = 60 * Second
	Hour                 = 60 * Minute
	Day                  = 24 * Hour
	// Forever is what Kafka's Long.MAX_VALUE settings become.
	Forever Duration = math.MaxInt64
)

// Never is later than any deadline.
const Never Time = math.MaxInt64

// Millis converts one of Kafka's millisecond settings, saturating at Forever.
func Millis(ms int64) Duration {
	if ms >= int64(Forever/Millisecond) {
		return Forever
	}
	return Duration(ms) * Millisecond
}

// Millis is the duration in whole milliseconds; Forever is Long.MAX_VALUE again.
func (d Duration) Millis() int64 {
	if d == Forever {
		return math.MaxInt64
	}
	return int64(d / Millisecond)
}

// AtMillis is the time of a record timestamp, saturating at Never.
func AtMillis(ms int64) Time { return Time(Millis(ms)) }

// Millis is the time as a record timestamp.
func (t Time) Millis() int64 { return int64(t) / int64(Millisecond) }

// Add saturates at Never.
func (t Time) Add(d Duration) Time {
	if d > 0 && t > Never-Time(d) {
		return Never
	}
	return t + Time(d)
}

// Sub is the time from earlier to t.
func (t Time) Sub(earlier Time) Duration { return Duration(t - earlier) }

// UTC is the time as a date.
func (t Time) UTC() time.Time { return time.UnixMicro(int64(t)).UTC() }

// NextOnGrid is the first of anchor, anchor+period, anchor+2×period… that is after t.
func (t Time) NextOnGrid(anchor Time, period Duration) Time {
	if t < anchor {
		return anchor
	}
	return t.Add(period - t.Sub(anchor)%period)
}
