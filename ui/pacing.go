package ui

import "time"

// The engine counts its work in events, and one event may take a microsecond or move a thousand records. So the page
// gives it a few at a time, and looks at the real clock in between.
const eventsPerLook = 200

const (
	// longSlice is a frame's share of work that the user is waiting for. Nothing has to look smooth meanwhile.
	longSlice = 30 * time.Millisecond
	// atOnce is how long work may take before the page draws anything, such as that it is at work.
	atOnce = 200 * time.Millisecond

	// redrawEvery is how often a moving clock redraws the page. What must look smooth is animated by CSS.
	redrawEvery = 100 * time.Millisecond
	// A render that takes longer than lightRender drops a frame, so it comes once in heavyRedrawEvery at most.
	lightRender      = 10 * time.Millisecond
	heavyRedrawEvery = 500 * time.Millisecond
)

// spend gives work events until it is done or the time is up.
func (a *App) spend(allowed time.Duration, work func(events int) (done bool)) (done bool) {
	for ends := a.host.Clock() + allowed; !work(eventsPerLook); {
		if a.host.Clock() >= ends {
			return false
		}
	}
	return true
}

// renderTiming follows how long renders take.
type renderTiming struct{ began, usual time.Duration }

// end averages, so that one slow render among quick ones changes little.
func (t *renderTiming) end(now time.Duration) {
	t.usual += (min(now-t.began, 2*lightRender) - t.usual) / 4
}

func (t *renderTiming) interval() time.Duration {
	if t.usual > lightRender {
		return heavyRedrawEvery
	}
	return redrawEvery
}
