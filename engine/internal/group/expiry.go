package group

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// expiry is when a committed offset may be removed, as the group stands.
func (g *group) expiry(tp protocol.TopicPartition, subscribed []string, retention sim.Duration) sim.Time {
	entry := g.offsets[tp]
	_, followed := slices.BinarySearch(subscribed, tp.Topic)
	switch {
	case followed || g.isUndecided(tp) || g.isClassic() && len(g.members) > 0 && g.phase != protocol.GroupStable:
		return sim.Never
	case g.isClassic() && g.EmptySince != 0:
		return g.EmptySince.Add(retention)
	case entry.Automatic:
		// A real member would have repeated this commit for as long as it was there.
		return max(entry.At, g.EmptySince).Add(retention)
	default:
		return entry.At.Add(retention)
	}
}

func (g *group) holdsNothing() bool {
	return g.state() == protocol.GroupEmpty && len(g.candidates) == 0 && len(g.offsets) == 0 && len(g.undecided) == 0
}

func (g *group) nextExpiry(retention sim.Duration) sim.Time {
	if g.holdsNothing() {
		return 0
	}
	earliest, subscribed := sim.Never, g.subscribedTopics()
	for tp := range g.offsets {
		earliest = min(earliest, g.expiry(tp, subscribed, retention))
	}
	return earliest
}

// expireOffsets is the periodic check. An empty group goes with its last offset.
func (t *turn) expireOffsets() {
	g, retention := t.group, t.host.Settings().OffsetsRetention
	subscribed := g.subscribedTopics()
	expired := slices.DeleteFunc(protocol.SortedPartitions(g.offsets), func(tp protocol.TopicPartition) bool {
		return g.expiry(tp, subscribed, retention) > t.Now
	})
	if len(expired) > 0 && t.removeOffsets(expired) == protocol.None {
		t.reportRemoval(fact.OffsetsExpired, expired)
	}
	if g.holdsNothing() {
		t.erase() // If the write fails, the next check tries again.
	}
}
