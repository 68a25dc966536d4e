package assignor

import (
	"cmp"
	"slices"
)

// The sticky assignors put balance first, and then move as few partitions as they can.

// stickyEven serves members that all follow the same topics: each gets the same share, and some one partition more.
func (p *plan) stickyEven() {
	share, extras := len(p.partitions)/len(p.members), len(p.partitions)%len(p.members)
	var short, exact []int // members below the share; members at it, in the order in which they would get an extra
	for m := range p.members {
		// A member keeps its lowest partitions of every topic, rather than all of its first topic.
		slices.SortStableFunc(p.members[m].held, func(a, b int) int { return p.withinTopic(a) - p.withinTopic(b) })
		switch {
		case p.load(m) < share:
			short = append(short, m)
		case p.load(m) > share && extras > 0:
			p.trim(m, share+1)
			extras--
		default:
			p.trim(m, share)
			exact = append(exact, m)
		}
	}
	free := p.free(upTo(len(p.partitions)))
	for ; len(short) > 0; free = free[1:] {
		m := short[0]
		p.give(free[0], m)
		if short = short[1:]; p.load(m) < share {
			short = append(short, m)
		} else {
			exact = append(exact, m)
		}
	}
	for i, n := range free {
		p.give(n, exact[i])
	}
}

// stickyUneven serves members with different subscriptions. Free partitions go to the lightest subscriber, starting
// with the topics that have the least choice; then partitions move for as long as that evens the loads.
func (p *plan) stickyUneven() {
	topics := upTo(len(p.topics))
	slices.SortStableFunc(topics, func(a, b int) int {
		return cmp.Compare(len(p.topics[a].subscribers), len(p.topics[b].subscribers))
	})
	all := p.partitionsOf(topics)
	free := p.free(all)
	unsubscribed := slices.ContainsFunc(free, func(n int) bool {
		return p.partitions[n].previous != nobody && !p.partitions[n].contested
	})
	for _, n := range free {
		p.give(n, p.lightest(p.topics[p.partitions[n].topic].subscribers))
	}
	mover := mover{plan: p, moved: map[route][]int{}, origin: map[int]int{}}
	if !unsubscribed {
		mover.level(free) // these have no owner to disturb, so they move first
	}
	mover.level(all)
}

// route is a way that partitions of a topic have gone during one assignment.
type route struct{ topic, from, to int }

// mover evens out loads without letting two members swap partitions of one topic, which would gain nothing.
type mover struct {
	*plan
	moved  map[route][]int
	origin map[int]int // who held a moved partition before its first move
}

func (v *mover) level(partitions []int) {
	for changed := true; changed; {
		changed = false
		for _, n := range partitions {
			part := v.partitions[n]
			heavier := func(m int) bool { return v.load(part.holder) > v.load(m)+1 }
			to := part.earlier
			if to == nobody || !heavier(to) || !v.follows(to, part.topic) {
				to = v.lightest(v.topics[part.topic].subscribers)
			}
			if heavier(to) {
				v.move(n, to)
				changed = true
			}
		}
	}
}

// move sends n to a member, or else sends back a partition that came from there.
func (v *mover) move(n, to int) {
	t, holder := v.partitions[n].topic, v.partitions[n].holder
	if came := v.moved[route{t, to, holder}]; len(came) > 0 {
		n = came[0]
	}
	from, movedBefore := v.origin[n]
	if movedBefore {
		way := route{t, from, holder}
		v.moved[way] = slices.DeleteFunc(v.moved[way], func(other int) bool { return other == n })
	} else {
		from, v.origin[n] = holder, holder
	}
	v.moved[route{t, from, to}] = append(v.moved[route{t, from, to}], n)
	v.give(n, to)
}
