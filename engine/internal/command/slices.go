package command

import "kafkasandbox/engine/internal/sim"

// SliceWork is what one slice of long work may cost, counted in simulated events.
const SliceWork = 2000

// Progress is how far long work has come. Its zero value means that there is none.
type Progress struct{ Done, Total int64 }

// Slices paces work that would freeze a page if it were done at once. Each slice takes a simulated microsecond, so the
// work ends at the same moment however fast the machine is, and whoever moves the clock can stop between slices.
type Slices struct {
	NothingToTidy
	next sim.Time
}

// Due is called at each Step, and reports whether to do a slice now.
func (s *Slices) Due(ctx *Context) bool {
	due := ctx.World.Now() >= s.next
	if due {
		s.next, ctx.Waiting.Work = ctx.World.Now().Add(sim.Microsecond), SliceWork
	}
	ctx.WakeAt(s.next)
	ctx.Waiting.Jump = true
	return due
}
