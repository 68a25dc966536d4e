package broker

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/partlog"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Every replica looks after its own log, but only a leader's doings are told. The retention check leaves compacted
// logs to the cleaner, which also applies their retention.

// NextRetentionCheck is when the broker next looks for segments to delete; sim.Never while it is down.
func (b *Broker) NextRetentionCheck(env *node.Env) sim.Time {
	return env.Peek(node.Broker(b.ID)).Due(node.Timer{Kind: retentionTimer})
}

func (b *Broker) nextHousekeeping(ctx node.Context, r *Replica) sim.Time {
	if r.Log.Config.Compact && !b.config.LogCleanerEnable {
		return sim.Never
	}
	return min(r.Log.NextRetention(), r.Log.NextCompaction(ctx.Now))
}

func (b *Broker) checkRetention(ctx node.Context) {
	ctx.Idle()
	var facts node.Series
	for r := range b.Replicas() {
		if !r.Log.Config.Compact {
			b.deleteOldSegments(ctx, r, &facts)
		}
	}
	facts.Close(ctx)
}

func (b *Broker) runCleaner(ctx node.Context) {
	ctx.Idle()
	var facts node.Series
	for r := range b.Replicas() {
		if r.Log.Config.Compact {
			b.compact(ctx, r, &facts)
			b.deleteOldSegments(ctx, r, &facts)
		}
	}
	facts.Close(ctx)
}

func (b *Broker) deleteOldSegments(ctx node.Context, r *Replica, facts *node.Series) {
	if removals, deleted := r.Log.DeleteOldSegments(ctx.Now); deleted {
		b.afterRemoval(ctx, r, facts, removals...)
	}
}

var removalCauses = map[partlog.Cause]fact.Cause{
	partlog.RetentionTime: fact.PastRetentionTime,
	partlog.RetentionSize: fact.PastRetentionSize,
	partlog.DeleteRecords: fact.DeletedOnRequest,
}

func (b *Broker) afterRemoval(ctx node.Context, r *Replica, facts *node.Series, removals ...partlog.Removal) {
	ctx.Busy()
	if r.Role != Leader {
		return
	}
	tp := r.Log.Partition
	b.recount(r)
	b.tellFollowers(r, eventually)
	b.advance(ctx, r) // A waiting fetch may now be out of range, or past an open transaction.
	ctx.Observer.Trimmed(tp, r.Log.LogStartOffset())
	for _, removal := range removals {
		if removal.From == removal.To {
			continue
		}
		facts.Report(ctx, tp, fact.Fact{
			Kind: fact.RecordsDeleted, Cause: removalCauses[removal.Cause], Broker: b.ID,
			From: removal.From, To: removal.To - 1, Count: removal.Records, Duration: int64(r.Log.Config.Retention),
			More: []text.Arg{text.N("segments", removal.Segments), text.N("bytes", r.Log.Config.RetentionBytes)},
		})
	}
}

func (b *Broker) compact(ctx node.Context, r *Replica, facts *node.Series) {
	done, tp := r.Log.Compact(ctx.Now), r.Log.Partition
	if done == nil {
		return
	}
	ctx.Busy()
	b.recount(r)
	if protocol.IsInternal(tp.Topic) {
		return
	}
	ctx.Observer.Compacted(tp, done.Removed) // A follower may clean first, and lead later.
	if r.Role == Leader {
		facts.Report(ctx, tp, r.compactionFact(done))
	}
}

func (r *Replica) compactionFact(done *partlog.Compaction) fact.Fact {
	var removed []text.Message
	if done.Superseded > 0 {
		removed = append(removed, text.M("compaction.superseded", text.N("n", done.Superseded)))
	}
	if done.Tombstones > 0 {
		removed = append(removed, text.M("compaction.tombstones", text.N("n", done.Tombstones)))
	}
	if done.Aborted > 0 {
		removed = append(removed, text.M("compaction.aborted", text.N("n", done.Aborted)))
	}
	told := fact.Fact{
		Kind: fact.LogCompacted, Cause: fact.DirtyEnough, Broker: r.Broker, Count: done.Removed.Count(),
		From: r.Log.LogStartOffset(), To: done.FirstUncleanableOffset - 1, Duration: int64(r.Log.Config.MaxCompactionLag),
		More: []text.Arg{text.Sub("removed", removed...), text.N("percent", done.Ratio()*100/settings.Whole)},
	}
	if removed == nil {
		told.Cause = fact.NothingToCompact
	} else if done.Ratio() <= r.Log.Config.MinCleanableDirtyRatio {
		told.Cause = fact.CompactionOverdue
	}
	return told
}
