package shell

import "kafkasandbox/engine/internal/sim"

// Commands that return at once cost no events, so any number of them would run in one instant, where nothing can stop
// them. They are charged as events here, and a job that has done much rests for a microsecond.
const (
	toilPerCommand = 10
	bytesPerToil   = 256
	toilBeforeRest = 20_000
)

// toil is what a job has done since it last waited.
type toil struct {
	spent   int
	resting bool
	until   sim.Time
}

func (s *Shell) charge(j *job, events int) {
	j.toil.spent += events
	s.work += events
}

// rests is asked between two pipelines.
func (t *toil) rests(now sim.Time) bool {
	if t.spent >= toilBeforeRest {
		*t = toil{resting: true, until: now.Add(sim.Microsecond)}
	}
	t.resting = t.resting && now < t.until
	return t.resting
}
