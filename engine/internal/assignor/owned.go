package assignor

import "slices"

// keepOwned starts the plan from what members own and still follow.
func (p *plan) keepOwned() {
	claims := make([][]int, len(p.members))
	for m := range p.members {
		for _, tp := range p.members[m].Owned {
			if n, exists := p.numberOf(tp); exists {
				claims[m] = append(claims[m], n)
				p.claim(n, m)
			}
		}
	}
	for m, claimed := range claims {
		slices.Sort(claimed)
		for _, n := range claimed {
			if part := p.partitions[n]; part.previous == m && !part.contested && p.follows(m, part.topic) {
				p.give(n, m)
			}
		}
	}
}

// claim settles who owns a partition: a member that missed a rebalance still claims what has since gone to another.
func (p *plan) claim(n, m int) {
	part := &p.partitions[n]
	if part.previous == nobody || part.previous == m {
		part.previous = m
		return
	}
	switch theirs, mine := p.members[part.previous].Generation, p.members[m].Generation; {
	case mine > theirs:
		part.previous, part.earlier, part.contested = m, part.previous, false
	case mine == theirs:
		part.contested = true
	case part.earlier == nobody || mine > p.members[part.earlier].Generation:
		part.earlier = m
	}
}

// withholdMoved takes back every partition that another member may still be reading.
func (p *plan) withholdMoved() {
	for n, part := range p.partitions {
		if part.contested || part.previous != nobody && part.previous != part.holder {
			p.give(n, nobody)
		}
	}
}
