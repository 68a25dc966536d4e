package save

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"kafkasandbox/engine"
)

// pageBytes is the size at which a page is full.
const pageBytes = 16 << 10

// Page is a stretch of a save's text, named by its content.
type Page struct{ Name, Text string }

// PageOf names text.
func PageOf(text string) Page { return Page{strconv.FormatUint(xxhash.Sum64String(text), 36), text} }

// Pager writes one session again and again as it grows, doing only the work of what is new. The zero Pager is ready.
type Pager struct {
	last Save
	head Page
	// inputs holds the journal, and ends says how many entries there are up to the end of each of its pages.
	inputs   []Page
	ends     []int
	branches Page
}

// Pages gives a save in pieces that mostly stay the same from call to call. Their names stand in for its checksum.
func (p *Pager) Pages(s Save) []Page {
	if p.head.Text == "" || len(s.Borrowed) != len(p.last.Borrowed) {
		p.head = written(s.writeHead)
	}
	shared := s.Shared(p.last.Journal)
	sameBranches := slices.EqualFunc(s.Branches, p.last.Branches, func(a, b engine.Journal) bool {
		return a.Tail == b.Tail && len(a.Entries) == len(b.Entries) && a.Shared(b) == len(a.Entries)
	})
	if !sameBranches || shared < len(p.last.Entries) {
		p.branches = written(s.writeBranches)
	}
	if shared < max(len(s.Entries), len(p.last.Entries)) {
		p.rewrite(s.Journal, shared)
	}
	p.last = s
	return slices.Concat([]Page{p.head}, p.inputs, []Page{
		written(func(out *strings.Builder) { writeStop(out, s.Journal) }),
		p.branches,
		written(func(out *strings.Builder) { s.writeOpening(out); out.WriteString(endWord + "\n") }),
	})
}

// rewrite keeps the full pages that lie within the shared entries, and writes the rest.
func (p *Pager) rewrite(kept engine.Journal, shared int) {
	pages, next := 0, 0
	for ; pages < len(p.inputs) && p.ends[pages] <= shared && len(p.inputs[pages].Text) >= pageBytes; pages++ {
		next = p.ends[pages]
	}
	p.inputs, p.ends = p.inputs[:pages], p.ends[:pages]
	for next < len(kept.Entries) {
		p.inputs = append(p.inputs, written(func(out *strings.Builder) {
			for ; next < len(kept.Entries) && out.Len() < pageBytes; next++ {
				writeInputs(out, kept.Entries[next:next+1])
			}
		}))
		p.ends = append(p.ends, next)
	}
}

func written(write func(*strings.Builder)) Page {
	var out strings.Builder
	write(&out)
	return PageOf(out.String())
}
