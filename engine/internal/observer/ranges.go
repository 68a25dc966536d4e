package observer

import (
	"slices"
	"sort"
)

// Range is the offsets from From up to, but not including, To.
type Range struct{ From, To int64 }

// Len is the number of offsets.
func (r Range) Len() int64 { return r.To - r.From }

// Ranges is a set of offsets, as sorted ranges that do not touch.
type Ranges []Range

// firstReaching is the index of the first range that ends at or after offset.
func (rs Ranges) firstReaching(offset int64) int {
	return sort.Search(len(rs), func(i int) bool { return rs[i].To >= offset })
}

// Add puts a range in and returns how many of its offsets were new.
func (rs *Ranges) Add(added Range) int64 {
	set := *rs
	if added.Len() <= 0 {
		return 0
	}
	if last := len(set) - 1; last >= 0 && set[last].To == added.From {
		set[last].To = added.To
		return added.Len()
	}
	first := set.firstReaching(added.From)
	end, merged, known := first, added, int64(0)
	for ; end < len(set) && set[end].From <= added.To; end++ {
		merged = Range{From: min(merged.From, set[end].From), To: max(merged.To, set[end].To)}
		known += set[end].Len()
	}
	*rs = slices.Replace(set, first, end, merged)
	return merged.Len() - known
}

// Contains reports whether the offset is in the set.
func (rs Ranges) Contains(offset int64) bool {
	index := rs.firstReaching(offset + 1)
	return index < len(rs) && rs[index].From <= offset
}

// Count is the number of offsets in the set.
func (rs Ranges) Count() (count int64) {
	for _, r := range rs {
		count += r.Len()
	}
	return count
}

// Within is the part of the set inside a range.
func (rs Ranges) Within(bounds Range) Ranges {
	var inside Ranges
	for _, r := range rs[rs.firstReaching(bounds.From+1):] {
		if r.From >= bounds.To || bounds.Len() <= 0 {
			break
		}
		inside = append(inside, Range{From: max(r.From, bounds.From), To: min(r.To, bounds.To)})
	}
	return inside
}

// Without is the set less another.
func (rs Ranges) Without(other Ranges) Ranges {
	var left Ranges
	for _, r := range rs {
		for _, hole := range other[other.firstReaching(r.From+1):] {
			if hole.From >= r.To {
				break
			}
			if hole.From > r.From {
				left = append(left, Range{From: r.From, To: hole.From})
			}
			r.From = hole.To
		}
		if r.Len() > 0 {
			left = append(left, r)
		}
	}
	return left
}
