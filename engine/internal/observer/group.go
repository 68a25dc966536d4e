package observer

import "kafkasandbox/engine/internal/protocol"

// Group is the score of one consumer group since a consumer first named it.
type Group struct {
	// Processed counts every processing, and Distinct each record once.
	Processed, Distinct int64
	// AgeMax and AgeSum are milliseconds from event to result, over Aged records.
	AgeMax, AgeSum, Aged int64
	Partitions           map[protocol.TopicPartition]*Progress
	Stillness            Stillness
	missedEarlier        int64
}

// Progress is how a group has gone through one partition.
type Progress struct {
	// Passed runs from the group's first position to the furthest that it has been.
	Passed  Range
	Started bool
	// Done holds the offsets processed, and Repeated those processed more than once.
	Done, Repeated Ranges
	// Runs say who processed what, in order. Only the latest keptRuns to 2×keptRuns are kept.
	Runs []Run
}

// Run is consecutive offsets that one consumer processed.
type Run struct {
	Consumer string
	Range
}

const keptRuns = 4096

// Group returns a group's score, starting it if this is the first that is heard of the group.
func (o *Observer) Group(name string) *Group { return entry(&o.Groups, name) }

// Duplicates counts the processings beyond each record's first.
func (g *Group) Duplicates() int64 { return g.Processed - g.Distinct }

// Moved is told when the next record that the group will process is set by other means than processing: from a
// committed offset, a reset or a seek, or by dying with a commit that is ahead of its work.
func (g *Group) Moved(tp protocol.TopicPartition, offset int64) {
	entry(&g.Partitions, tp).reach(offset)
}

func (p *Progress) reach(offset int64) {
	if !p.Started {
		p.Started, p.Passed = true, Range{From: offset, To: offset}
	}
	p.Passed.To = max(p.Passed.To, offset)
}

// Did is told about consecutive records that a consumer has processed. It returns how many were repeats.
func (g *Group) Did(consumer string, tp protocol.TopicPartition, offsets Range) (repeats int64) {
	progress := entry(&g.Partitions, tp)
	progress.reach(offsets.From)
	progress.reach(offsets.To)
	for _, again := range progress.Done.Within(offsets) {
		progress.Repeated.Add(again)
	}
	fresh := progress.Done.Add(offsets)
	g.Processed += offsets.Len()
	g.Distinct += fresh
	progress.note(Run{Consumer: consumer, Range: offsets})
	return offsets.Len() - fresh
}

func (p *Progress) note(run Run) {
	if last := len(p.Runs) - 1; last >= 0 && p.Runs[last].To == run.From && p.Runs[last].Consumer == run.Consumer {
		p.Runs[last].To = run.To
		return
	}
	if len(p.Runs) == 2*keptRuns {
		p.Runs = append(p.Runs[:0], p.Runs[keptRuns:]...)
	}
	p.Runs = append(p.Runs, run)
}

// Published is told the ages, in milliseconds, of the records in a result.
func (g *Group) Published(count, ageSum, ageMax int64) {
	g.Aged += count
	g.AgeSum += ageSum
	g.AgeMax = max(g.AgeMax, ageMax)
}

// MissedIn lists the records of one partition that a group has moved past and never processed.
func (o *Observer) MissedIn(group *Group, tp protocol.TopicPartition) Ranges {
	progress, partition := group.Partitions[tp], o.Partitions[tp]
	if progress == nil || partition == nil {
		return nil
	}
	return partition.Records.Within(progress.Passed).Without(progress.Done)
}

// IsMissed reports whether one offset is among those that MissedIn lists.
func (o *Observer) IsMissed(progress *Progress, tp protocol.TopicPartition, offset int64) bool {
	partition := o.Partitions[tp]
	return partition != nil && progress.Passed.From <= offset && offset < progress.Passed.To &&
		partition.Records.Contains(offset) && !progress.Done.Contains(offset)
}

// Missed counts the records that a group has moved past and never processed.
func (o *Observer) Missed(group *Group) int64 {
	count := group.missedEarlier
	for tp := range group.Partitions {
		count += o.MissedIn(group, tp).Count()
	}
	return count
}
