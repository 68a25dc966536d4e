package assignor

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/protocol"
)

// Assign shares out the partitions of the topics that the members follow. The order of its arguments does not affect
// who gets what. Where Kafka follows the order of a hash map, and so varies from run to run, this goes by member id.
//
// CooperativeSticky leaves out a partition that has to move: its owner gives it up, and the next rebalance places it.
func (s Strategy) Assign(members []Member, topics []Topic) Assignment {
	if len(members) == 0 {
		return nil
	}
	p := newPlan(members, topics)
	switch s {
	case Range, BrokerRange:
		p.dealRanges()
	case RoundRobin:
		p.dealInTurn()
	case Sticky, CooperativeSticky:
		p.keepOwned()
		if p.sameSubscriptions() {
			p.stickyEven()
		} else {
			p.stickyUneven()
		}
		if s == CooperativeSticky {
			p.withholdMoved()
		}
	case BrokerUniform:
		p.keepOwned()
		if p.sameSubscriptions() {
			p.uniformEven()
		} else {
			p.uniformUneven()
		}
	}
	return p.assignment()
}

const nobody = -1

// plan is an assignment in the making. Members are numbered in the order of their ids, topics in the order of their
// names, and partitions by topic and then partition.
type plan struct {
	members    []member
	topics     []topic
	partitions []partition
}

type member struct {
	Member
	given int   // place among the arguments
	held  []int // partitions, in the order in which it got them
}

type topic struct {
	Topic
	first       int   // the number of its partition 0
	subscribers []int // ascending
}

type partition struct {
	topic     int
	holder    int
	previous  int  // who had it before this assignment
	earlier   int  // who claims it from an older generation
	contested bool // claimed twice in one generation
}

func newPlan(members []Member, topics []Topic) *plan {
	p := &plan{members: make([]member, len(members))}
	for i := range members {
		p.members[i] = member{Member: members[i], given: i}
	}
	slices.SortFunc(p.members, func(a, b member) int { return cmp.Compare(a.ID, b.ID) })
	for _, existing := range topics {
		p.topics = append(p.topics, topic{Topic: existing})
	}
	slices.SortFunc(p.topics, func(a, b topic) int { return cmp.Compare(a.Name, b.Name) })
	for m := range p.members {
		for _, name := range p.members[m].Topics {
			if t, found := p.topicNamed(name); found && !p.follows(m, t) {
				p.topics[t].subscribers = append(p.topics[t].subscribers, m)
			}
		}
	}
	p.topics = slices.DeleteFunc(p.topics, func(t topic) bool { return t.subscribers == nil })
	for t := range p.topics {
		p.topics[t].first = len(p.partitions)
		for range p.topics[t].Partitions {
			p.partitions = append(p.partitions, partition{topic: t, holder: nobody, previous: nobody, earlier: nobody})
		}
	}
	return p
}

func (p *plan) topicNamed(name string) (int, bool) {
	return slices.BinarySearchFunc(p.topics, name, func(t topic, name string) int { return cmp.Compare(t.Name, name) })
}

// numberOf returns the number of a partition that exists and that somebody follows.
func (p *plan) numberOf(tp protocol.TopicPartition) (int, bool) {
	t, found := p.topicNamed(tp.Topic)
	if !found || tp.Partition < 0 || int(tp.Partition) >= p.topics[t].Partitions {
		return 0, false
	}
	return p.topics[t].first + int(tp.Partition), true
}

// withinTopic returns the number that Kafka gives partition n.
func (p *plan) withinTopic(n int) int { return n - p.topics[p.partitions[n].topic].first }

func (p *plan) follows(m, t int) bool {
	_, found := slices.BinarySearch(p.topics[t].subscribers, m)
	return found
}

func (p *plan) sameSubscriptions() bool {
	return !slices.ContainsFunc(p.topics, func(t topic) bool { return len(t.subscribers) < len(p.members) })
}

func (p *plan) load(m int) int { return len(p.members[m].held) }

// give hands partition n to member m, or to nobody, taking it from its holder.
func (p *plan) give(n, m int) {
	if holder := p.partitions[n].holder; holder != nobody {
		at := slices.Index(p.members[holder].held, n)
		p.members[holder].held = slices.Delete(p.members[holder].held, at, at+1)
	}
	p.partitions[n].holder = m
	if m != nobody {
		p.members[m].held = append(p.members[m].held, n)
	}
}

// trim takes from a member all but its first keep partitions, and returns what it took.
func (p *plan) trim(m, keep int) []int {
	held := p.members[m].held
	keep = min(keep, len(held))
	for _, n := range held[keep:] {
		p.partitions[n].holder = nobody
	}
	p.members[m].held = slices.Clip(held[:keep])
	return held[keep:]
}

// partitionsOf lists the partitions of these topics, topic by topic.
func (p *plan) partitionsOf(topics []int) []int {
	var list []int
	for _, t := range topics {
		for i := range p.topics[t].Partitions {
			list = append(list, p.topics[t].first+i)
		}
	}
	return list
}

// free returns those of the partitions that nobody holds.
func (p *plan) free(partitions []int) []int {
	return slices.DeleteFunc(slices.Clone(partitions), func(n int) bool { return p.partitions[n].holder != nobody })
}

func (p *plan) byLoad(a, b int) int { return p.load(a) - p.load(b) }

// lightest returns the first of these members that holds the fewest partitions.
func (p *plan) lightest(members []int) int { return slices.MinFunc(members, p.byLoad) }

func (p *plan) assignment() Assignment {
	result := make(Assignment, len(p.members))
	for _, m := range p.members {
		slices.Sort(m.held)
		for _, n := range m.held {
			tp := protocol.TopicPartition{Topic: p.topics[p.partitions[n].topic].Name, Partition: int32(p.withinTopic(n))}
			result[m.given] = append(result[m.given], tp)
		}
	}
	return result
}

// upTo returns 0, 1, … count-1.
func upTo(count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
