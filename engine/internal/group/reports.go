package group

import (
	"slices"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// toldRewrites is how many partitions of one reset are told as notices.
const toldRewrites = 6

func (t *turn) report(f fact.Fact) {
	f.Group = t.group.name
	t.Report(f)
}

func (t *turn) reportRebalanceStart(cause fact.Cause, culprit *member) {
	g := t.group
	var next text.Message
	switch {
	case len(g.members) == 0:
		return
	case !g.isClassic():
		next = text.M("group.next.consumer")
		if score := t.Observer.Groups[g.name]; score != nil {
			score.Stillness.BeginGradual()
		}
	case g.initial != nil:
		next = text.M("group.next.initial", text.D("delay", t.host.Settings().GroupInitialRebalanceDelay))
	case len(g.members) == 1 && g.members[0] == culprit:
		next = text.M("group.next.alone")
	default:
		next = text.M("group.next.classic")
	}
	start := fact.Fact{Kind: fact.RebalanceStarted, Cause: cause, Client: culprit.Name, More: []text.Arg{text.Sub("next", next)}}
	if !g.isClassic() && g.Generation > g.AssignmentEpoch+1 {
		start.Level = fact.Routine // It falls into a rebalance that has been told already.
	}
	t.report(start)
}

// reportOutcome tells who got what.
func (t *turn) reportOutcome() {
	g := t.group
	var shares, idle []text.Message
	var partitions, assigned int64
	topics := t.existingTopics()
	for _, topic := range topics {
		partitions += int64(topic.Partitions)
	}
	byName := func(a, b *member) int { return strings.Compare(a.Name, b.Name) }
	var owned, given []protocol.TopicPartition
	for _, m := range slices.SortedStableFunc(slices.Values(g.members), byName) {
		owned, given = append(owned, m.Subscription.Owned...), append(given, m.Assignment...)
		if assigned += int64(len(m.Assignment)); len(m.Assignment) == 0 {
			idle = append(idle, text.Verbatim(m.Name))
			continue
		}
		shares = append(shares, text.M("group.share",
			text.S("client", m.Name), text.S("partitions", protocol.ListPartitions(protocol.Sorted(m.Assignment)))))
	}
	outcome := fact.Fact{Kind: fact.Rebalanced, Count: partitions, More: []text.Arg{
		text.S("assignor", g.Assignor), text.N("generation", g.Generation), text.N("members", len(g.members)),
		text.Sub("shares", text.Shorten(shares)...), text.Sub("idle", text.Shorten(idle)...), text.N("idlers", len(idle)),
	}}
	withheld := slices.DeleteFunc(protocol.Without(owned, protocol.Sorted(given)), t.isUnwanted(g.subscribedTopics()))
	switch {
	case g.isClassic() && len(withheld) > 0:
		outcome.Cause, outcome.Count = fact.PartitionsWithheld, int64(len(withheld))
	case assigned == 0:
		outcome.Cause = fact.NothingToAssign
	case len(idle) > 0:
		// The leader's metadata may be older than the coordinator's, so this counts what it shared out.
		outcome.Cause, outcome.Count = fact.MembersIdle, assigned
	}
	t.report(outcome)
	t.settleStillness()
}

func (t *turn) isUnwanted(subscribed []string) func(protocol.TopicPartition) bool {
	return func(tp protocol.TopicPartition) bool {
		return !slices.Contains(subscribed, tp.Topic) || t.host.Image().Partition(tp) == nil
	}
}

// settleStillness tells the observer that a rebalance is over, and that partitions which nobody follows are not
// standing still.
func (t *turn) settleStillness() {
	if score := t.Observer.Groups[t.group.name]; score != nil {
		score.Stillness.EndGradual()
		score.Stillness.Forget(t.Now, t.isUnwanted(t.group.subscribedTopics()))
	}
}

func (t *turn) becomeEmpty() {
	t.group.EmptySince = t.Now
	t.settleStillness()
	if len(t.group.offsets) > 0 {
		t.report(fact.Fact{Kind: fact.GroupEmptied, Duration: int64(t.host.Settings().OffsetsRetention)})
	}
}

func (t *turn) reportEviction(m *member, cause fact.Cause) {
	t.report(fact.Fact{Kind: fact.MemberEvicted, Cause: cause, Level: fact.Warning, Client: m.Name, Duration: int64(m.SessionTimeout)})
}

func (t *turn) reportReturn(m *member) {
	t.report(fact.Fact{Kind: fact.StaticMemberReturned, Client: m.Name, More: []text.Arg{text.S("instance", m.InstanceID)}})
}

// reportCommits tells of the offsets that a consumer has moved or, when there is no name, a tool.
func (t *turn) reportCommits(name string, offsets []protocol.PartitionOffset) {
	for i, offset := range offsets {
		commit := fact.Fact{
			Kind: fact.OffsetCommitted, Level: fact.Routine, Client: name,
			Topic: offset.Partition.Topic, Partition: offset.Partition.Partition, From: offset.Offset, To: offset.Offset,
		}
		if name == "" {
			commit.Kind = fact.OffsetRewritten
			if i < toldRewrites {
				commit.Level = fact.Notice
			}
		}
		t.report(commit)
	}
}

func (t *turn) reportRemoval(cause fact.Cause, partitions []protocol.TopicPartition) {
	t.report(fact.Fact{
		Kind: fact.OffsetsRemoved, Cause: cause, Level: fact.Warning, Duration: int64(t.host.Settings().OffsetsRetention),
		More: []text.Arg{text.S("partitions", protocol.ListPartitions(partitions))},
	})
}
