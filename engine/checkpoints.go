package engine

import (
	"slices"

	"kafkasandbox/engine/internal/journal"
	"kafkasandbox/engine/internal/shell"
	"kafkasandbox/engine/internal/sim"
)

// CheckpointBudget is how many bytes a sandbox's checkpoints may keep in memory beyond what the world itself holds.
const CheckpointBudget = 32 << 20

// Work is counted in events. One event can move a thousand records, so records and bytes count as well.
const (
	// workBetween is the work between two checkpoints, and so the most that a rewind has to do again.
	workBetween = 7000
	// copiedBytesPerWork spaces out the checkpoints of a large world, so that copying stays a small share of the work.
	copiedBytesPerWork = 100
	// lookEvery is how many events pass between two looks at the world's counts.
	lookEvery = 16

	storedPerWork, processedPerWork, bytesPerWork = 32, 16, 4000
)

// checkpoints are copies of the session that spare a trip the replay from the start. They are only a cache: nil
// keeps none.
type checkpoints struct {
	// kept is in order of time. The first is the earliest moment, and always stays.
	kept   []*checkpoint
	budget int64
	meter  meter
	// unseen counts the events since the last look, and due is the work at which to take the next checkpoint.
	unseen int
	due    int64
}

type checkpoint struct {
	at        Moment
	state     *shell.State
	lastInput sim.Duration
	meter     meter
	// own is the bytes that it shares with nothing else.
	own int64
}

// meter follows a session along one journal.
type meter struct {
	// work and dropped, the bytes that the logs and files have let go, only grow.
	work, dropped int64
	// The rest is what the last look found.
	records, bytes, processed int64
}

// KeepCheckpoints makes later trips quick, at the price of copying the session now and then.
func (s *Sandbox) KeepCheckpoints() {
	if s.timeline.checkpoints == nil {
		s.timeline.checkpoints = &checkpoints{budget: CheckpointBudget}
		s.timeline.checkpoints.meter.look(s.shell.State)
		s.timeline.checkpoints.take(s)
	}
}

// inputCost is about what it takes to parse and start an input, in events.
func inputCost(input *journal.Entry) int {
	const least, bytesPerEvent = 100, 8
	if input.Kind == journal.File {
		return least
	}
	return least + len(input.Text)/bytesPerEvent
}

// worked is told of all simulating, between instants, and takes a checkpoint when one is due.
func (s *Sandbox) worked(events int) {
	c := s.timeline.checkpoints
	if c == nil {
		return
	}
	if c.unseen += events; c.unseen < lookEvery {
		return
	}
	c.meter.work, c.unseen = c.meter.work+int64(c.unseen), 0
	if c.meter.look(s.shell.State); c.meter.work >= c.due {
		c.take(s)
	}
}

func (m *meter) look(session *shell.State) {
	records, bytes, processed := int64(0), int64(session.FileBytes()), int64(0)
	for _, broker := range session.World.Brokers {
		r, b := broker.Stored()
		records, bytes = records+r, bytes+b
	}
	for _, group := range session.World.Env.Observer.Groups {
		processed += group.Processed
	}
	m.work += max(records-m.records, 0)/storedPerWork + max(bytes-m.bytes, 0)/bytesPerWork + max(processed-m.processed, 0)/processedPerWork
	m.dropped += max(m.bytes-bytes, 0)
	m.records, m.bytes, m.processed = records, bytes, processed
}

func (c *checkpoints) take(s *Sandbox) {
	index := c.after(s.Moment())
	if index > 0 && c.meter.work-c.kept[index-1].meter.work < workBetween/2 {
		c.scheduleAfter(c.kept[index-1]) // A replay has just passed one.
		return
	}
	taken := &checkpoint{at: s.Moment(), lastInput: s.journal.Last, meter: c.meter}
	taken.state, taken.own = sim.CloneWeighed(s.shell.State)
	taken.own += taken.own / 2 // It also holds on to the arrays that growing lists have since moved out of.
	c.scheduleAfter(taken)
	if index > 0 && index < len(c.kept) {
		// A replay has written its records again, so the later checkpoints do not share them.
		taken.own += max(c.meter.bytes-c.kept[index-1].meter.bytes, 0)
	}
	c.kept = slices.Insert(c.kept, index, taken)
	for len(c.kept) > 1 && c.weight() > c.budget {
		needless := c.leastNeeded()
		c.kept = slices.Delete(c.kept, needless, needless+1)
	}
}

func (c *checkpoints) scheduleAfter(last *checkpoint) {
	c.due = last.meter.work + max(workBetween, last.own/copiedBytesPerWork)
}

// weight adds to the checkpoints' own bytes the records that they keep alive: those that were let go before the next.
func (c *checkpoints) weight() (bytes int64) {
	for i, kept := range c.kept {
		next := c.meter
		if i+1 < len(c.kept) {
			next = c.kept[i+1].meter
		}
		bytes += kept.own + min(kept.meter.bytes, max(next.dropped-kept.meter.dropped, 0))
	}
	return bytes
}

// leastNeeded is the checkpoint that leaves the smallest gap for its distance from here, so the recent past stays quick.
func (c *checkpoints) leastNeeded() (index int) {
	var least float64
	for i := 1; i < len(c.kept); i++ {
		gapEnds := max(c.meter.work, c.kept[i].meter.work)
		if i+1 < len(c.kept) {
			gapEnds = c.kept[i+1].meter.work
		}
		away := c.meter.work - c.kept[i].meter.work
		if loss := float64(gapEnds-c.kept[i-1].meter.work) / float64(max(away, -away)+1); index == 0 || loss < least {
			index, least = i, loss
		}
	}
	return index
}

// after is the index of the first checkpoint that is later than a moment.
func (c *checkpoints) after(m Moment) int {
	if index := slices.IndexFunc(c.kept, func(kept *checkpoint) bool { return m.Before(kept.at) }); index >= 0 {
		return index
	}
	return len(c.kept)
}

// latest is the last checkpoint that is not later than a moment, or nil.
func (c *checkpoints) latest(m Moment) *checkpoint {
	if c == nil || c.after(m) == 0 {
		return nil
	}
	return c.kept[c.after(m)-1]
}

func (c *checkpoints) work() int64 {
	if c == nil {
		return 0
	}
	return c.meter.work + int64(c.unseen)
}

func (c *checkpoints) dropAfter(m Moment) {
	if c != nil {
		c.kept = slices.Delete(c.kept, c.after(m), len(c.kept))
	}
}

// resume sets the meter back to a checkpoint, or with none to the start.
func (c *checkpoints) resume(start *checkpoint) {
	if c == nil {
		return
	}
	if start == nil {
		start = &checkpoint{}
	}
	c.meter, c.unseen = start.meter, 0
	c.scheduleAfter(start)
}
