package assignor

import (
	"cmp"
	"slices"
)

// The broker's uniform assignor has the aims of the sticky ones, but fills one member at a time.

// uniformEven serves members that all follow the same topics.
func (p *plan) uniformEven() {
	share, extras := len(p.partitions)/len(p.members), len(p.partitions)%len(p.members)
	free := p.free(upTo(len(p.partitions)))
	quotas := make([]int, len(p.members))
	for m := range p.members {
		quotas[m] = share
		// An extra goes to a member that has one already, or to the last members when nobody else is left to take it.
		if extras > 0 && (p.load(m) > share || extras == len(p.members)-m) {
			quotas[m]++
			extras--
		}
		free = append(free, p.trim(m, quotas[m])...)
	}
	for m, quota := range quotas {
		for ; p.load(m) < quota; free = free[1:] {
			p.give(free[0], m)
		}
	}
}

// uniformUneven serves members with different subscriptions, starting with the topics that have the most partitions
// for each subscriber.
func (p *plan) uniformUneven() {
	topics := upTo(len(p.topics))
	slices.SortStableFunc(topics, func(a, b int) int {
		first, second := &p.topics[a], &p.topics[b]
		return cmp.Or(
			cmp.Compare(second.Partitions*len(first.subscribers), first.Partitions*len(second.subscribers)),
			cmp.Compare(len(first.subscribers), len(second.subscribers)))
	})
	for _, n := range p.free(p.partitionsOf(topics)) {
		p.give(n, p.lightest(p.partitions[n].topic))
	}
	for changed := true; changed; {
		changed = false
		for _, t := range topics {
			for p.relieveHeaviest(t) {
				changed = true
			}
		}
	}
}

// relieveHeaviest moves one partition of a topic from its heaviest holder to its lightest subscriber, if that helps.
func (p *plan) relieveHeaviest(t int) bool {
	chosen, heaviest := nobody, 0
	for n := p.topics[t].first; n < p.topics[t].first+p.topics[t].Partitions; n++ {
		if load := p.load(p.partitions[n].holder); load >= heaviest {
			chosen, heaviest = n, load
		}
	}
	to := p.lightest(t)
	if heaviest <= p.load(to)+1 {
		return false
	}
	p.give(chosen, to)
	return true
}
