package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/world"
)

// history is what the checkers saw for themselves. They take nothing from the observer, whose score learners read.
type history struct {
	// safe holds, by offset, each entry that was ever below a replica's high watermark.
	safe map[protocol.TopicPartition][]entry
	// facts and told count the routine and the other facts seen so far.
	facts, told int64
	broken      error
}

type entry struct {
	key, value    record.Bytes
	epoch         int32
	producerID    int64
	transactional bool
	control       record.Control
}

func newHistory() history { return history{safe: map[protocol.TopicPartition][]entry{}} }

func (h *history) fail(format string, args ...any) {
	if h.broken == nil {
		h.broken = fmt.Errorf(format, args...)
	}
}

func promised(topic string) bool { return topic != looseTopic && !protocol.IsInternal(topic) }

func eachEntry(log *partlog.Log, from, to int64, visit func(offset int64, e entry)) {
	for batch := range log.Batches(from) {
		for cursor := batch.Cursor(); cursor.Next() && cursor.Offset < to; {
			if cursor.Offset >= from {
				visit(cursor.Offset, entry{cursor.Key, cursor.Value, batch.LeaderEpoch, batch.ProducerID, batch.Transactional, batch.Control})
			}
		}
	}
}

// watch runs after every instant that changed something.
func (h *history) watch(w *world.World) {
	for _, topic := range w.Image().Topics {
		for number := 0; number < len(topic.Partitions) && promised(topic.Name); number++ {
			h.extend(w, protocol.TopicPartition{Topic: topic.Name, Partition: int32(number)})
		}
	}
	routine := &w.Env.Facts.Routine
	for _, told := range routine.Since(h.facts) {
		tp := protocol.TopicPartition{Topic: told.Topic, Partition: told.Partition}
		if told.Kind == fact.Acknowledged && promised(tp.Topic) && told.To >= int64(len(h.safe[tp])) {
			h.fail("%s was told of %s offset %d before the high watermark passed it", told.Client, tp, told.To)
		}
	}
	h.facts = routine.Total
	if told := w.Env.Facts.Told.Total; told != h.told {
		h.told = told
		h.checkOwners(w, "classic")
		h.checkOwners(w, "epochs")
	}
}

// extend looks at followers too: a leader can raise its high watermark and step down within one instant.
func (h *history) extend(w *world.World, tp protocol.TopicPartition) {
	for _, each := range w.Brokers {
		if replica := each.Replica(tp); replica != nil && replica.HighWatermark() > int64(len(h.safe[tp])) {
			eachEntry(&replica.Log, int64(len(h.safe[tp])), replica.HighWatermark(), func(_ int64, e entry) { h.safe[tp] = append(h.safe[tp], e) })
		}
	}
}

// checkOwners holds a stable group to one owner a partition.
func (h *history) checkOwners(w *world.World, group string) (owned int) {
	description := query.Describe(w, group)
	if description == nil || description.State != protocol.GroupStable {
		return 0
	}
	var partitions []protocol.TopicPartition
	for _, member := range description.Members {
		for _, tp := range member.Assignment {
			if slices.Contains(partitions, tp) {
				h.fail("%s has two owners in stable group %s", tp, group)
			}
			partitions = append(partitions, tp)
		}
	}
	return len(partitions)
}

// checkReplicas requires every replica to agree with history below its own high watermark.
func (h *history) checkReplicas(w *world.World) {
	for _, each := range w.Brokers {
		for replica := range each.Replicas() {
			tp := replica.Log.Partition
			if !promised(tp.Topic) {
				continue
			}
			eachEntry(&replica.Log, 0, replica.HighWatermark(), func(offset int64, e entry) {
				if offset >= int64(len(h.safe[tp])) || e != h.safe[tp][offset] {
					h.fail("broker %d differs from another replica below its high watermark, at %s offset %d", each.ID, tp, offset)
				}
			})
		}
	}
}

// committed lists the offsets that a read_committed consumer may see.
func (h *history) committed(tp protocol.TopicPartition) (offsets []int64) {
	open := map[int64][]int64{}
	for offset, e := range h.safe[tp] {
		switch {
		case e.control == record.CommitMarker:
			offsets = append(offsets, open[e.producerID]...)
			fallthrough
		case e.control == record.AbortMarker:
			delete(open, e.producerID)
		case e.transactional:
			open[e.producerID] = append(open[e.producerID], int64(offset))
		default:
			offsets = append(offsets, int64(offset))
		}
	}
	slices.Sort(offsets)
	return offsets
}

func (c *chaos) partitions(topic string) (all []protocol.TopicPartition) {
	for number := range c.sandbox.world().Image().Topic(topic).Partitions {
		all = append(all, protocol.TopicPartition{Topic: topic, Partition: int32(number)})
	}
	return all
}

func (c *chaos) committedValues(topic string) (values []string) {
	for _, tp := range c.partitions(topic) {
		for _, offset := range c.committed(tp) {
			values = append(values, c.safe[tp][offset].value.Text)
		}
	}
	slices.Sort(values)
	return values
}

func (c *chaos) checkOutcome() {
	w := c.sandbox.world()
	c.checkReplicas(w)
	for _, topic := range []string{safeTopic, compactTopic, ledgerTopic, copyTopic} {
		for _, tp := range c.partitions(topic) {
			c.checkKept(tp, &w.Replica(tp).Log)
			if topic != copyTopic {
				c.checkOnceAndInOrder(tp)
			}
		}
	}
	stored := c.committedValues(safeTopic)
	for _, value := range c.ordered["idem"] {
		if _, found := slices.BinarySearch(stored, value); !found && w.Client("idem").Producer().Stats.Failed == 0 {
			c.fail("no send failed, yet %s is not stored", value)
		}
	}
	if copied := c.committedValues(copyTopic); !slices.Equal(copied, stored) {
		c.fail("exactly-once copying gave %d records for %d", len(copied), len(stored))
	}
	for _, group := range []string{"classic", "epochs"} {
		if c.checkOwners(w, group) != len(c.partitions(safeTopic)) {
			c.fail("a partition has no owner in group %s", group)
		}
		c.require("group %s distinct is %d and missed is 0", group, len(stored))
	}
	if len(stored) > 0 {
		c.require("group coder total is %d", len(stored))
	}
	c.checkReadCommitted(w)
}

// checkKept requires that nothing safe was lost, and under compaction each key's last value.
func (c *chaos) checkKept(tp protocol.TopicPartition, log *partlog.Log) {
	kept := map[int64]bool{}
	eachEntry(log, 0, log.HighWatermark(), func(offset int64, _ entry) { kept[offset] = true })
	last := map[record.Bytes]int64{}
	for _, offset := range c.committed(tp) {
		last[c.safe[tp][offset].key] = offset
	}
	for _, offset := range c.committed(tp) {
		e := c.safe[tp][offset]
		switch latest := last[e.key]; {
		case !kept[offset] && (!log.Config.Compact || offset == latest && e.value.Present):
			c.fail("%s has lost offset %d", tp, offset)
		case kept[offset] && !kept[latest]:
			c.fail("%s has dropped a tombstone and kept offset %d, which it deleted", tp, offset)
		}
	}
	if log.HighWatermark() != log.LogEndOffset() || log.LastStableOffset() != log.LogEndOffset() {
		c.fail("%s has not recovered: end %d, high watermark %d, last stable %d", tp, log.LogEndOffset(), log.HighWatermark(), log.LastStableOffset())
	}
}

func (c *chaos) checkOnceAndInOrder(tp protocol.TopicPartition) {
	latest := map[string][]int{}
	for offset, e := range c.safe[tp] {
		if e.control != record.Data || !e.value.Present {
			continue
		}
		parts := strings.Split(e.value.Text, "/")
		order, _ := strconv.Atoi(parts[2])
		n, _ := strconv.Atoi(parts[3])
		thread := parts[0] + "/" + parts[1]
		if slices.Compare([]int{order, n}, latest[thread]) <= 0 {
			c.fail("%s holds %s twice or out of order, at offset %d", tp, e.value.Text, offset)
		}
		latest[thread] = []int{order, n}
	}
}

func (c *chaos) checkReadCommitted(w *world.World) {
	for _, tp := range c.partitions(ledgerTopic) {
		committed := c.committed(tp)
		for _, run := range w.Client("exact").Consumer().Offsets(tp) {
			for offset := run.From; offset < run.To; offset++ {
				if _, found := slices.BinarySearch(committed, offset); !found {
					c.fail("a read_committed consumer saw %s offset %d", tp, offset)
				}
			}
		}
	}
	c.require("group exact missed is 0")
}
