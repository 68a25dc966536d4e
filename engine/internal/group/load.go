package group

import (
	"encoding/json"
	"iter"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/coordinator"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// latest holds the newest record of each key. Only those are decoded.
type latest map[string]record.Record

// Load takes over the groups of a partition by replaying its log. Every member gets a whole new session.
func (c *Coordinator) Load(ctx node.Context, host coordinator.Host, partition int32, log iter.Seq[*record.Batch]) {
	c.Unload(ctx, host, partition)
	if c.shards == nil {
		c.shards, c.groups = map[int32]*shard{}, map[string]*group{}
	}
	decided, undecided, end := replay(log)
	c.shards[partition] = &shard{written: end}
	for _, key := range sim.Keys(decided) {
		c.restore(partition, decided[key], record.NoProducerID)
	}
	for _, producerID := range sim.Keys(undecided) {
		for _, key := range sim.Keys(undecided[producerID]) {
			c.restore(partition, undecided[producerID][key], producerID)
		}
	}
	c.eachGroup(ctx, host, partition, (*turn).resume)
}

func replay(log iter.Seq[*record.Batch]) (decided latest, undecided map[int64]latest, end int64) {
	decided, undecided = latest{}, map[int64]latest{}
	for batch := range log {
		end = batch.NextOffset()
		if batch.Control != record.Data {
			for key, pending := range undecided[batch.ProducerID] {
				if batch.Control == record.CommitMarker && pending.Offset >= decided[key].Offset {
					decided[key] = pending
				}
			}
			delete(undecided, batch.ProducerID)
			continue
		}
		table := decided
		if batch.Transactional {
			if undecided[batch.ProducerID] == nil {
				undecided[batch.ProducerID] = latest{}
			}
			table = undecided[batch.ProducerID]
		}
		for cursor := batch.Cursor(); cursor.Next(); {
			table[cursor.Key.Text] = cursor.Record
		}
	}
	return decided, undecided, end
}

// restore applies one record. A tombstone is not JSON, and so restores nothing.
func (c *Coordinator) restore(partition int32, stored record.Record, producerID int64) {
	kind, subject, name := parseKey(stored.Key.Text)
	value := []byte(stored.Value.Text)
	if !json.Valid(value) {
		return
	}
	g := c.groups[name]
	if g == nil {
		g = c.create(name, partition)
	}
	switch kind {
	case groupRecord:
		var saved savedGroup
		if json.Unmarshal(value, &saved) == nil {
			g.header, g.members = saved.header, saved.Members
		}
	case memberRecord:
		if m := new(member); json.Unmarshal(value, m) == nil {
			g.add(m)
		}
	case offsetRecord:
		entry := commit{logOffset: stored.Offset}
		if tp, valid := protocol.ParseTopicPartition(subject); valid && json.Unmarshal(value, &entry) == nil {
			g.offsetsOf(producerID)[tp] = entry
		}
	}
}

func (g *group) offsetsOf(producerID int64) map[protocol.TopicPartition]commit {
	if producerID == record.NoProducerID {
		return g.offsets
	}
	if g.undecided[producerID] == nil {
		g.undecided[producerID] = map[protocol.TopicPartition]commit{}
	}
	return g.undecided[producerID]
}

func (t *turn) resume() {
	g := t.group
	for _, m := range g.members {
		g.lastSerial++
		m.serial = g.lastSerial
		t.renewSession(m)
		if len(m.Revoking) > 0 {
			t.After(g.timer(revocationTimer, m), m.RebalanceTimeout)
		}
	}
	if g.state() == protocol.GroupStable {
		g.reported = g.Generation
	}
	if len(g.members) > 0 {
		if g.isClassic() {
			g.phase = protocol.GroupStable
		}
		t.report(fact.Fact{Kind: fact.CoordinatorMoved, Broker: int32(t.Self)})
	}
	t.dropOrphanedOffsets()
}

// Unload lets the groups of a partition go. Whoever waits for an answer is sent to the new coordinator.
func (c *Coordinator) Unload(ctx node.Context, host coordinator.Host, partition int32) {
	shard := c.shards[partition]
	if shard == nil {
		return
	}
	c.eachGroup(ctx, host, partition, (*turn).forget)
	for _, reply := range shard.held {
		ctx.Respond(reply.caller, refusal(reply.response, protocol.NotCoordinator))
	}
	ctx.Cancel(node.Timer{Kind: writeTimer, Number: int64(partition)})
	delete(c.shards, partition)
}

// OnMarker makes the offsets of a transaction count, or drops them.
func (c *Coordinator) OnMarker(_ node.Context, _ coordinator.Host, partition int32, marker *record.Batch) {
	for _, g := range c.groups {
		if g.partition == partition {
			g.decide(marker)
		}
	}
}
