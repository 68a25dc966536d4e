package assignor

import (
	"cmp"
	"slices"
)

// Range and round-robin deal afresh every time, whoever owned what.

// inDealingOrder puts static members first, by instance id, so that their restarts do not reshuffle anything.
func (p *plan) inDealingOrder(members []int) []int {
	return slices.SortedStableFunc(slices.Values(members), func(a, b int) int {
		first, second := p.members[a].InstanceID, p.members[b].InstanceID
		if first == "" || second == "" {
			return cmp.Compare(second, first)
		}
		return cmp.Compare(first, second)
	})
}

// dealRanges cuts each topic into one block a subscriber. The same early members get the longer blocks of every topic.
func (p *plan) dealRanges() {
	for _, t := range p.topics {
		next := t.first
		share, longer := t.Partitions/len(t.subscribers), t.Partitions%len(t.subscribers)
		for place, m := range p.inDealingOrder(t.subscribers) {
			end := next + share
			if place < longer {
				end++
			}
			for ; next < end; next++ {
				p.give(next, m)
			}
		}
	}
}

// dealInTurn goes round the members with all partitions, passing over those who do not follow the topic.
func (p *plan) dealInTurn() {
	circle := p.inDealingOrder(upTo(len(p.members)))
	turn := 0
	for n := range p.partitions {
		for !p.follows(circle[turn%len(circle)], p.partitions[n].topic) {
			turn++
		}
		p.give(n, circle[turn%len(circle)])
		turn++
	}
}
