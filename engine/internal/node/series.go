package node

import (
	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/protocol"
)

// toldPerKind is how many partitions one event may tell the same thing about.
const toldPerKind = 4

// Series reports what one event does to many partitions, without flooding the list. It lasts for that event only.
type Series struct {
	told    map[fact.Kind]int
	omitted int64
}

// Report tells a fact about a partition, unless enough of its kind have been told or the topic is internal.
func (s *Series) Report(ctx Context, tp protocol.TopicPartition, f fact.Fact) {
	switch {
	case protocol.IsInternal(tp.Topic):
	case s.told[f.Kind] == toldPerKind:
		s.omitted++
	default:
		if s.told == nil {
			s.told = map[fact.Kind]int{}
		}
		s.told[f.Kind]++
		f.Topic, f.Partition = tp.Topic, tp.Partition
		ctx.Report(f)
	}
}

// Close says how many facts were left out.
func (s *Series) Close(ctx Context) {
	if s.omitted > 0 {
		ctx.Report(fact.Fact{Kind: fact.MorePartitions, Count: s.omitted})
	}
}
