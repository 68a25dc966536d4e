package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/vugu/vugu"
)

// identity is what makes a node the same one from render to render. All texts share the zero identity.
type identity struct{ tag, key, class string }

func identify(v *vugu.VGNode) identity {
	if v.Type == vugu.TextNode {
		return identity{}
	}
	key, keyed := attribute(v.Attr, "data-key")
	if !keyed {
		key, _ = attribute(v.Attr, "id")
	}
	if key != "" {
		return identity{tag: v.Data, key: key}
	}
	classes, _ := attribute(v.Attr, "class")
	first, _, _ := strings.Cut(classes, " ")
	return identity{tag: v.Data, class: first}
}

// patchChildren makes parent's children show wanted. Most renders end with the two runs that agree at each end.
func (t *Tree[N]) patchChildren(parent *node[N], wanted []*vugu.VGNode) {
	old := parent.children
	head, tail, shorter := 0, 0, min(len(old), len(wanted))
	for head < shorter && t.updateIfSame(old[head], wanted[head]) {
		head++
	}
	for head+tail < shorter && t.updateIfSame(old[len(old)-1-tail], wanted[len(wanted)-1-tail]) {
		tail++
	}
	if head+tail == len(old) && head+tail == len(wanted) {
		return
	}
	var next *node[N]
	if tail > 0 {
		next = old[len(old)-tail]
	}
	middle := t.rearrange(parent, old[head:len(old)-tail], wanted[head:len(wanted)-tail], next)
	parent.children = slices.Replace(old, head, len(old)-tail, middle...)
}

func (t *Tree[N]) updateIfSame(n *node[N], v *vugu.VGNode) bool {
	id := identify(v)
	if id != n.identity {
		return false
	}
	t.update(n, v, id)
	return true
}

// rearrange turns the siblings old, which stand before next, into wanted.
func (t *Tree[N]) rearrange(parent *node[N], old []*node[N], wanted []*vugu.VGNode, next *node[N]) []*node[N] {
	sources := pairElements(old, wanted)
	stays := longestRising(sources)
	pairTexts(old, wanted, sources, stays)

	reused := make([]bool, len(old))
	for _, source := range sources {
		if source != unpaired {
			reused[source] = true
		}
	}
	for i, n := range old {
		if !reused[i] {
			t.remove(n)
		}
	}

	// Runs are placed first to last: a <select> chooses the first option that it is given.
	nodes := make([]*node[N], len(wanted))
	placed := 0
	for i, v := range wanted {
		if sources[i] == unpaired {
			nodes[i] = t.create(parent, v)
			continue
		}
		nodes[i] = old[sources[i]]
		t.update(nodes[i], v, identify(v))
		if stays[i] {
			t.place(parent, nodes[placed:i], nodes[i])
			placed = i + 1
		}
	}
	t.place(parent, nodes[placed:], next)
	return nodes
}

func (t *Tree[N]) place(parent *node[N], nodes []*node[N], next *node[N]) {
	for _, n := range nodes {
		if next == nil {
			t.doc.Append(parent.dom, n.dom)
		} else {
			t.doc.InsertBefore(n.dom, next.dom)
		}
	}
}

const unpaired = -1

// pairElements gives, for each wanted element, the index of the old one that it continues.
func pairElements[N any](old []*node[N], wanted []*vugu.VGNode) []int {
	sources := slices.Repeat([]int{unpaired}, len(wanted))
	if len(old) == 0 {
		return sources
	}
	taken := make([]bool, len(old))
	for _, byClass := range []bool{true, false} {
		loosen := func(id identity) identity {
			if !byClass {
				id.class = ""
			}
			return id
		}
		free := map[identity][]int{}
		for i, n := range old {
			if id := loosen(n.identity); !taken[i] && id.tag != "" {
				free[id] = append(free[id], i)
			}
		}
		for i, v := range wanted {
			if sources[i] != unpaired {
				continue
			}
			id := loosen(identify(v))
			if queue := free[id]; len(queue) > 0 {
				sources[i], taken[queue[0]], free[id] = queue[0], true, queue[1:]
			}
		}
	}
	return sources
}

// pairTexts reuses the texts that directly follow a node that stays. Texts take no part in choosing what stays,
// because the white space of a template would outvote the elements.
func pairTexts[N any](old []*node[N], wanted []*vugu.VGNode, sources []int, stays []bool) {
	following := 0
	for i, v := range wanted {
		if v.Type == vugu.TextNode && following < len(old) && old[following].shown.Type == vugu.TextNode {
			sources[i], stays[i] = following, true
		}
		if stays[i] {
			following = sources[i] + 1
		}
	}
}

// longestRising marks a longest run of sources that is already in order: the most nodes that need not move.
func longestRising(sources []int) []bool {
	var ends []int // ends[k] is where the best run of k+1 found so far ends
	previous := make([]int, len(sources))
	for i, source := range sources {
		if source == unpaired {
			continue
		}
		k := sort.Search(len(ends), func(k int) bool { return sources[ends[k]] > source })
		previous[i] = unpaired
		if k > 0 {
			previous[i] = ends[k-1]
		}
		if k == len(ends) {
			ends = append(ends, i)
		}
		ends[k] = i
	}
	stays := make([]bool, len(sources))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i != unpaired; i = previous[i] {
			stays[i] = true
		}
	}
	return stays
}
