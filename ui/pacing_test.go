package ui

import (
	"testing"
	"time"
)

func TestOnlyLastinglySlowRendersComeLessOften(t *testing.T) {
	var timing renderTiming
	for i, step := range []struct {
		renders    int
		each, want time.Duration
	}{
		{10, 4 * time.Millisecond, redrawEvery},
		{1, time.Second, redrawEvery},
		{4, 25 * time.Millisecond, heavyRedrawEvery},
		{4, 4 * time.Millisecond, redrawEvery},
	} {
		for range step.renders {
			timing.end(timing.began + step.each)
		}
		if got := timing.interval(); got != step.want {
			t.Errorf("step %d: redraws every %v, want %v", i, got, step.want)
		}
	}
}
