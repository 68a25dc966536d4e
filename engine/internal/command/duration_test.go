package command

import (
	"testing"

	"kafkasandbox/engine/internal/sim"
)

func TestALengthMayBeTypedAsThePageWordsIt(t *testing.T) {
	for value, want := range map[string]sim.Duration{
		"5 min": 5 * sim.Minute, "5min": 5 * sim.Minute, "1 min 30 s": 90 * sim.Second, "1 h 4 min": 64 * sim.Minute,
		"1 s 200 ms": 1200 * sim.Millisecond, "1d 1h": 25 * sim.Hour,
	} {
		if got, err := ParseDuration(value); got != want || err != nil {
			t.Errorf("%q gives %v, %v", value, got, err)
		}
	}
	for _, value := range []string{"1 5s", "5 mins", "90", "min"} {
		if got, err := ParseDuration(value); err == nil {
			t.Errorf("%q gives %v", value, got)
		}
	}
}
