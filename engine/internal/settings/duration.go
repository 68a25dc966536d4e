package settings

import (
	"math"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/sim"
)

// ParseISODuration reads the ISO 8601 durations that Java does, PnDTnHnMn.nS, with an optional sign in front.
func ParseISODuration(iso string) (sim.Duration, bool) {
	rest, negative := strings.CutPrefix(strings.ToUpper(iso), "-")
	rest, isPeriod := strings.CutPrefix(rest, "P")
	days, clock, hasClock := strings.Cut(rest, "T")
	if !isPeriod || rest == "" || hasClock && clock == "" {
		return 0, false
	}
	var total float64
	take := func(from *string, letter string, unit sim.Duration) {
		digits, after, found := strings.Cut(*from, letter)
		allowed := "0123456789"
		if unit == sim.Second {
			allowed += "."
		}
		if count, err := strconv.ParseFloat(digits, 64); found && err == nil && strings.Trim(digits, allowed) == "" {
			total += math.Round(count * float64(unit))
			*from = after
		}
	}
	take(&days, "D", sim.Day)
	take(&clock, "H", sim.Hour)
	take(&clock, "M", sim.Minute)
	take(&clock, "S", sim.Second)
	if days != "" || clock != "" || total >= float64(sim.Forever) {
		return 0, false
	}
	if negative {
		total = -total
	}
	return sim.Duration(total), true
}
