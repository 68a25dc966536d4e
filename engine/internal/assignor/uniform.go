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
	for _, t := range topics {
		subscribers := p.lightestFirst(t)
		for _, n := range p.free(p.partitionsOf([]int{t})) {
			p.give(n, p.lightest(subscribers))
		}
	}
	for changed := true; changed; {
		changed = false
		for _, t := range topics {
			changed = p.levelTopic(t) || changed
		}
	}
}

// lightestFirst orders a topic's subscribers by their load now. That order settles the ties which arise later on.
func (p *plan) lightestFirst(t int) []int {
	return slices.SortedStableFunc(slices.Values(p.topics[t].subscribers), p.byLoad)
}

// levelTopic moves a topic's highest partitions from its heaviest holders to its lightest subscribers while that helps.
func (p *plan) levelTopic(t int) (changed bool) {
	subscribers := p.lightestFirst(t)
	holdings := make([][]int, len(p.members))
	for _, n := range p.partitionsOf([]int{t}) {
		holder := p.partitions[n].holder
		holdings[holder] = append(holdings[holder], n)
	}
	for {
		from, to := nobody, p.lightest(subscribers)
		for _, m := range subscribers {
			if len(holdings[m]) > 0 && (from == nobody || p.load(m) >= p.load(from)) {
				from = m
			}
		}
		if from == nobody || p.load(from) <= p.load(to)+1 {
			return changed
		}
		last := len(holdings[from]) - 1
		p.give(holdings[from][last], to)
		holdings[from], changed = holdings[from][:last], true
	}
}
