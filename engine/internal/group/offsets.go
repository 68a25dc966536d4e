package group

import (
	"slices"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

// commit is one committed offset. The log keeps its exported fields.
type commit struct {
	Offset      int64
	LeaderEpoch int32
	At          sim.Time
	TopicID     string
	Automatic   bool `json:",omitempty"`
	// logOffset decides between a transaction's commit and a plain one that was written while it was open.
	logOffset int64
}

func topicID(image *protocol.Image, name string) string {
	if topic := image.Topic(name); topic != nil {
		return topic.ID
	}
	return ""
}

// mayCommit refuses a sender that is not the present owner of its place in the group.
func (t *turn) mayCommit(sender *protocol.Identity, offsets []protocol.PartitionOffset, transactional bool) protocol.Error {
	g := t.group
	outsider := sender.Generation < 0 && sender.MemberID == ""
	switch {
	case g == nil && outsider:
		t.createGroup(sender.Group)
		return protocol.None
	case g == nil:
		return protocol.IllegalGeneration
	case outsider && (transactional || g.state() == protocol.GroupEmpty):
		return protocol.None
	case !g.isClassic():
		return g.mayCommitInEpoch(sender, offsets, transactional)
	}
	m, err := g.current(sender)
	switch {
	case err != protocol.None || transactional:
		return err
	case g.phase == protocol.GroupCompletingRebalance:
		return protocol.RebalanceInProgress
	default:
		t.renewSession(m)
		return protocol.None
	}
}

// mayCommitInEpoch lets a member that is an epoch behind commit the partitions that it still has.
func (g *group) mayCommitInEpoch(sender *protocol.Identity, offsets []protocol.PartitionOffset, transactional bool) protocol.Error {
	m, err := g.identify(sender)
	if err != protocol.None || sender.Generation == m.Epoch {
		return err
	}
	lost := func(offset protocol.PartitionOffset) bool {
		return !slices.Contains(m.Assignment, offset.Partition) && !slices.Contains(m.Revoking, offset.Partition)
	}
	switch {
	case sender.Generation == m.PreviousEpoch && !slices.ContainsFunc(offsets, lost):
		return protocol.None
	case transactional || m.speaksClassic():
		return protocol.IllegalGeneration
	default:
		return protocol.StaleMemberEpoch
	}
}

// writeCommits appends the offsets of the partitions that exist, and once that has worked puts them in a table.
func (t *turn) writeCommits(
	offsets []protocol.PartitionOffset, automatic bool, producer *protocol.ProducerSession, into map[protocol.TopicPartition]commit,
) (refused []protocol.PartitionError, err protocol.Error) {
	image := t.host.Image()
	entryOf := func(offset protocol.PartitionOffset) commit {
		return commit{
			Offset: offset.Offset, LeaderEpoch: offset.LeaderEpoch, At: t.Now, Automatic: automatic,
			TopicID: topicID(image, offset.Partition.Topic),
		}
	}
	var accepted []protocol.PartitionOffset
	for _, offset := range offsets {
		if image.Partition(offset.Partition) == nil {
			refused = append(refused, protocol.PartitionError{Partition: offset.Partition, Error: protocol.UnknownTopicOrPartition})
			continue
		}
		accepted = append(accepted, offset)
		t.write(offsetKey(t.group.name, offset.Partition), encode(entryOf(offset)))
	}
	if len(accepted) == 0 {
		return refused, protocol.None
	}
	batch := t.records.Build()
	if producer != nil {
		batch.Transactional, batch.ProducerID, batch.ProducerEpoch = true, producer.ID, producer.Epoch
	}
	logOffset, err := t.append(batch)
	if err != protocol.None {
		return nil, err
	}
	for i, offset := range accepted {
		entry := entryOf(offset)
		entry.logOffset = logOffset + int64(i)
		into[offset.Partition] = entry
	}
	return refused, protocol.None
}

func (t *turn) commit(caller node.Caller, request *protocol.OffsetCommitRequest) protocol.Error {
	if err := t.mayCommit(&request.Identity, request.Offsets, false); err != protocol.None {
		return err
	}
	moved := slices.DeleteFunc(slices.Clone(request.Offsets), func(offset protocol.PartitionOffset) bool {
		old, found := t.group.offsets[offset.Partition]
		return found && old.Offset == offset.Offset || t.host.Image().Partition(offset.Partition) == nil
	})
	refused, err := t.writeCommits(request.Offsets, request.Automatic, nil, t.group.offsets)
	if err != protocol.None {
		return err
	}
	t.reportCommits(request.Name, moved)
	t.reply(caller, &protocol.OffsetChangeResponse{Refused: refused})
	return protocol.None
}

func (t *turn) commitInTransaction(caller node.Caller, request *protocol.TxnOffsetCommitRequest) protocol.Error {
	offsets := &request.Offsets
	sender := protocol.Identity{
		Group: offsets.Group, MemberID: offsets.MemberID, InstanceID: offsets.InstanceID, Generation: offsets.Generation,
	}
	if err := t.mayCommit(&sender, offsets.Offsets, true); err != protocol.None {
		return err
	}
	pending := t.group.undecided[request.Producer.ID]
	if pending == nil {
		pending = map[protocol.TopicPartition]commit{}
	}
	if _, err := t.writeCommits(offsets.Offsets, false, &request.Producer, pending); err != protocol.None {
		return err
	}
	if len(pending) > 0 {
		t.group.undecided[request.Producer.ID] = pending
	}
	t.reply(caller, &protocol.TxnResponse{Producer: request.Producer})
	return protocol.None
}

// decide ends a producer's transaction.
func (g *group) decide(marker *record.Batch) {
	if marker.Control == record.CommitMarker {
		for tp, entry := range g.undecided[marker.ProducerID] {
			if old, found := g.offsets[tp]; !found || old.logOffset < entry.logOffset {
				g.offsets[tp] = entry
			}
		}
	}
	delete(g.undecided, marker.ProducerID)
}

func (g *group) isUndecided(tp protocol.TopicPartition) bool {
	for _, pending := range g.undecided {
		if _, found := pending[tp]; found {
			return true
		}
	}
	return false
}

func (t *turn) fetchOffsets(caller node.Caller, request *protocol.OffsetFetchRequest) protocol.Error {
	g, partitions := t.group, request.Partitions
	if g == nil {
		g = &group{}
	}
	if partitions == nil {
		partitions = protocol.SortedPartitions(g.offsets)
	}
	response := &protocol.OffsetFetchResponse{}
	for _, tp := range partitions {
		if request.RequireStable && g.isUndecided(tp) {
			return protocol.UnstableOffsetCommit
		}
		entry, found := g.offsets[tp]
		if !found {
			entry = commit{Offset: protocol.NoOffset, LeaderEpoch: -1}
		}
		response.Offsets = append(response.Offsets,
			protocol.PartitionOffset{Partition: tp, Offset: entry.Offset, LeaderEpoch: entry.LeaderEpoch})
	}
	t.readsLog = true
	t.reply(caller, response)
	return protocol.None
}

// removeOffsets writes tombstones, and once that has worked forgets the offsets.
func (t *turn) removeOffsets(partitions []protocol.TopicPartition) protocol.Error {
	for _, tp := range partitions {
		t.write(offsetKey(t.group.name, tp), record.Null)
	}
	if err := t.flush(); err != protocol.None {
		return err
	}
	for _, tp := range partitions {
		delete(t.group.offsets, tp)
	}
	return protocol.None
}

func (t *turn) dropOrphanedOffsets() {
	g := t.group
	orphans := slices.DeleteFunc(protocol.SortedPartitions(g.offsets), func(tp protocol.TopicPartition) bool {
		return g.offsets[tp].TopicID == topicID(t.host.Image(), tp.Topic)
	})
	if len(orphans) > 0 && t.removeOffsets(orphans) == protocol.None {
		t.reportRemoval(fact.OffsetsOrphaned, orphans)
	}
}
