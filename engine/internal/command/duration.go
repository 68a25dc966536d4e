package command

import (
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// LongestDuration keeps every sum of times far from overflowing.
const LongestDuration = 3650 * sim.Day

// The page words a length as "1 h 30 min", so learners type it that way. A space between two digits stays, and is
// refused. So is "mins", which must not turn into "ms".
var (
	beforeUnits = strings.NewReplacer(" d", "d", " h", "h", " m", "m", " s", "s")
	afterUnits  = strings.NewReplacer("mins", "mins", "min ", "m", "min", "m", "d ", "d", "h ", "h", "m ", "m", "s ", "s")
)

// ParseDuration reads a length of time with its unit: 250ms, 45s, 1.5m, 1h30m, 7d, 1 min 30 s. Only 0 needs none.
func ParseDuration(value string) (sim.Duration, error) {
	invalid := text.M("value.not-duration", text.S("value", value))
	compact := afterUnits.Replace(beforeUnits.Replace(value))
	days, rest, hasDays := strings.Cut(compact, "d")
	if !hasDays {
		days, rest = "0", compact
	} else if rest == "" {
		rest = "0"
	}
	// Go has no unit for days, so they are read as hours.
	daysAsHours, dayErr := time.ParseDuration(days + "h")
	remainder, err := time.ParseDuration(rest)
	if dayErr != nil || err != nil || strings.Trim(days, "0123456789.") != "" || strings.ContainsAny(rest, "+-") {
		return 0, invalid
	}
	total := sim.Duration(24*daysAsHours.Microseconds() + remainder.Microseconds())
	if total > LongestDuration {
		return 0, text.M("value.too-long", text.S("value", value), text.D("limit", LongestDuration))
	}
	return total, nil
}

// ParseSignedDuration also reads -5m and +5m.
func ParseSignedDuration(value string) (sim.Duration, error) {
	if magnitude, negative := strings.CutPrefix(value, "-"); negative {
		duration, err := ParseDuration(magnitude)
		return -duration, err
	}
	return ParseDuration(strings.TrimPrefix(value, "+"))
}

// ParseTime reads ISO 8601, epoch milliseconds, or a time relative to now: -5m, +1h.
func ParseTime(value string, now sim.Time) (sim.Time, error) {
	if !strings.HasPrefix(value, "-") && !strings.HasPrefix(value, "+") {
		return datafile.ParseTime(value)
	}
	offset, err := ParseSignedDuration(value)
	return max(now.Add(offset), 0), err
}

// FormatDuration writes a length of time as ParseDuration reads it.
func FormatDuration(duration sim.Duration) string {
	var out strings.Builder
	for _, unit := range []struct {
		name   string
		length sim.Duration
	}{{"d", sim.Day}, {"h", sim.Hour}, {"m", sim.Minute}, {"s", sim.Second}, {"ms", sim.Millisecond}, {"us", 1}} {
		if duration >= unit.length {
			out.WriteString(strconv.FormatInt(int64(duration/unit.length), 10) + unit.name)
			duration %= unit.length
		}
	}
	if out.Len() == 0 {
		return "0s"
	}
	return out.String()
}
