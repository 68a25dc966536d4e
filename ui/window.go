package ui

import "kafkasandbox/engine/view"

// window is the run of offsets that a lane has room for. It takes one column an offset, and a stub at either
// end for what is left out.
type window struct {
	view.Range
	// lead and trail are the columns that the stubs take, or 0.
	lead, trail int64
}

// following is the pin of a lane that keeps the end of its log in sight.
const following = view.None

// fitWindow fits the offsets of log, and the one after them, into so many columns. It starts at pinned if it can.
func fitWindow(log view.Range, columns, pinned int64) window {
	const roomForWideStubs = 9
	stub := int64(1)
	if columns >= roomForWideStubs {
		stub = 2
	}
	end := log.To + 1
	if log.From == 0 && end <= columns {
		return window{Range: view.Range{To: end}}
	}
	last := max(log.From, end-(columns-stub))
	if pinned == following || max(pinned, log.From) >= last {
		return window{Range: view.Range{From: last, To: end}, lead: stub}
	}
	from := max(pinned, log.From)
	lead := when(from > 0, stub)
	return window{Range: view.Range{From: from, To: from + columns - lead - stub}, lead: lead, trail: stub}
}

func (w window) length() int64 { return w.To - w.From }

func (w window) holds(offset int64) bool { return w.From <= offset && offset < w.To }

// column is where an offset starts. One that is out of sight gets the nearer edge.
func (w window) column(offset int64) int64 { return w.lead + min(max(offset, w.From), w.To) - w.From }

// clip is the part of a range that is in sight. It is empty, or backwards, if there is none.
func (w window) clip(offsets view.Range) view.Range {
	return view.Range{From: max(offsets.From, w.From), To: min(offsets.To, w.To)}
}

// centre is the middle of an offset's column, or of the stub that stands for it.
func (w window) centre(offset int64) float64 {
	switch {
	case offset < w.From:
		return float64(w.lead) / 2
	case offset >= w.To:
		return float64(w.column(offset)) + float64(w.trail)/2
	}
	return float64(w.column(offset)) + 0.5
}
