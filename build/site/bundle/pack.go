package bundle

import (
	"math"
	"slices"
)

// effort trades the time to pack against the size.
type effort struct {
	widths []int
	// obvious is the length from which a repeat is taken without weighing others.
	obvious int32
}

var (
	thorough = effort{widths: []int{3, 4, 6, 8, 12, 16, 24, 32, 40, 48}, obvious: 128}
	hasty    = effort{widths: []int{6}, obvious: 6}
)

const (
	// lookAhead bytes are weighed at a time.
	lookAhead = 4096
	// Prices follow the lanes' contents, and are worked out again after this many bytes.
	repriceEvery   = 128 << 10
	shortestRepeat = 2
)

// arrival is the cheapest way found so far to describe the data up to a position.
type arrival struct {
	bits float32
	// by is the repeat that ends here. Its length is 0 after a new byte.
	by repeat
	// run counts the new bytes since the last repeat.
	run    int32
	recent recent
}

// packer cuts data into runs and repeats along the shortest path, where a step costs the bits that gzip will spend.
type packer struct {
	effort
	*finder
	lanes
	prices   [laneCount][256]float32
	arrivals []arrival
	// written is where the last repeat in the lanes ends.
	written int
	recent  recent
}

func pack(data []byte, how effort) ([]byte, error) {
	p := &packer{effort: how, finder: newFinder(data, how.widths), recent: recent{1, 2, 3, 4}}
	for at, priced := 0, -repriceEvery; at < len(data); {
		if at-priced >= repriceEvery {
			p.reprice()
			priced = at
		}
		at = p.describe(at)
	}
	p.putRun(data, p.written, len(data))
	return p.gzip(len(data))
}

func (p *packer) reprice() {
	for lane := range p.prices {
		total := float64(len(p.bytes[lane]) + 64)
		for value, count := range &p.counts[lane] {
			p.prices[lane][value] = max(1, float32(math.Log2(total/(float64(count)+0.25))))
		}
	}
}

// describe writes the repeats of the next stretch, and returns its end.
func (p *packer) describe(start int) (end int) {
	p.arrivals = append(p.arrivals[:0], arrival{run: int32(start - p.written), recent: p.recent})
	var candidates [16]int32
	var taken repeat
	for end = start; end < min(start+lookAhead, len(p.data)) && taken.length == 0; end++ {
		from := p.arrivals[end-start]
		p.weighNewByte(start, end, from)
		longest := repeat{length: shortestRepeat - 1}
		for _, distance := range p.visit(end, append(candidates[:0], from.recent[:]...)) {
			if found := p.repeatAt(end, distance); found.length > longest.length {
				if found.length < p.obvious {
					p.weighRepeat(start, end, from, found, longest.length+1)
				}
				longest = found
			}
		}
		if longest.length >= p.obvious {
			taken = longest
		}
	}
	if taken.length == 0 {
		p.writePath(start, end)
		return end
	}
	end--
	p.writePath(start, end)
	p.write(end, taken)
	for at := end + 1; at < p.written; at++ {
		p.visit(at, candidates[:0])
	}
	return p.written
}

func (p *packer) weighNewByte(start, at int, from arrival) {
	bits := from.bits + p.prices[newLanes+byteBefore(p.data, at)][p.data[at]]
	if run := int(from.run); run < longNumber {
		runs := &p.prices[runLanes+byteBefore(p.data, at-run)]
		bits += runs[run+1] - runs[run]
	}
	p.offer(at+1-start, arrival{bits: bits, run: from.run + 1, recent: from.recent})
}

func (p *packer) weighRepeat(start, at int, from arrival, found repeat, shortest int32) {
	next, source := from.recent.after(found.distance)
	bits := from.bits + p.prices[sourceLanes+byteBefore(p.data, at)][source]
	for place := range source - remembered + 1 {
		bits += p.prices[distanceLane(source, place)][byte(found.distance>>(8*place))]
	}
	for length := found.length; length >= max(shortest, found.length-8); length-- {
		end := at + int(length)
		rest := p.prices[lengthLanes+source][length] + p.prices[runLanes+byteBefore(p.data, end)][0]
		p.offer(end-start, arrival{bits: bits + rest, by: repeat{found.distance, length}, recent: next})
	}
}

func (p *packer) offer(index int, way arrival) {
	for len(p.arrivals) <= index {
		p.arrivals = append(p.arrivals, arrival{bits: math.MaxFloat32})
	}
	if way.bits < p.arrivals[index].bits {
		p.arrivals[index] = way
	}
}

func (p *packer) writePath(start, end int) {
	var ends []int
	for at := end; at > start; at -= max(1, int(p.arrivals[at-start].by.length)) {
		if p.arrivals[at-start].by.length > 0 {
			ends = append(ends, at)
		}
	}
	for _, at := range slices.Backward(ends) {
		found := p.arrivals[at-start].by
		p.write(at-int(found.length), found)
	}
}

func (p *packer) write(at int, found repeat) {
	p.putRun(p.data, p.written, at)
	next, source := p.recent.after(found.distance)
	p.putRepeat(byteBefore(p.data, at), source, found)
	p.recent, p.written = next, at+int(found.length)
}
