// Package diff brings a document in line with Vugu's build results in as few changes as it can, so that
// whatever the browser keeps in an element (focus, selection, scrolling, drawing, a click in progress) stays.
// It leaves the browser to a [Document], and is tested natively.
//
// Siblings are told apart by their data-key attribute, or else their id; Vugu's vg-key does not reach the
// tree. Those with neither are paired in order, by tag and first class if possible and then by tag alone.
package diff

import "github.com/vugu/vugu"

// Document is the DOM, with nodes of type N. Every call is a change: the diff reads nothing back.
type Document[N any] interface {
	CreateElement(tag string, svg bool) N
	CreateText(text string) N
	SetText(node N, text string)
	SetInnerHTML(element N, html string)
	SetAttribute(element N, name, value string)
	RemoveAttribute(element N, name string)
	// SetValue and SetChecked set what a control shows, which its attributes stop doing once it has been used.
	SetValue(control N, value string)
	SetChecked(control N, checked bool)
	Append(parent, child N)
	InsertBefore(child, sibling N)
	Remove(node N)
	// Listen asks for events of this type to be passed to [Tree.Dispatch]. It is called once a type.
	Listen(eventType string)
	// Mark gives an element that has handlers the id by which Dispatch knows it.
	Mark(element N, id int)
}

// Tree remembers what a container in a document holds.
type Tree[N any] struct {
	doc       Document[N]
	container *node[N]
	results   *vugu.BuildResults
	pending   []*vugu.VGNode // a stack of sibling lists, shared so that an unchanged tree allocates nothing
	marked    map[int]*node[N]
	lastMark  int
	listening map[string]bool
	changes   int // counts new nodes and attribute changes, after which a <select> needs its value again
}

// node is a node of the document beside the Vugu node that it shows.
type node[N any] struct {
	dom      N
	shown    *vugu.VGNode
	identity identity
	parent   *node[N]
	children []*node[N]
	svg      bool
	mark     int
	edited   bool // a handler has seen the user's input, so the next render has the last word on the control
}

// New takes charge of an empty container.
func New[N any](doc Document[N], container N) *Tree[N] {
	return &Tree[N]{
		doc:       doc,
		container: &node[N]{dom: container, shown: &vugu.VGNode{}},
		marked:    map[int]*node[N]{},
		listening: map[string]bool{},
	}
}

// Render makes the container show results.
func (t *Tree[N]) Render(results *vugu.BuildResults) {
	t.results, t.pending = results, t.pending[:0]
	for _, root := range results.Out.Out {
		t.flatten(root)
	}
	t.patchChildren(t.container, t.pending)
}

// flatten pushes the elements and texts that v stands for: components and templates have no node of their own.
func (t *Tree[N]) flatten(v *vugu.VGNode) {
	switch {
	case v.IsComponent():
		for _, root := range t.results.ResultFor(v.Component).Out {
			t.flatten(root)
		}
	case v.IsTemplate():
		t.flattenChildren(v)
	case v.Type == vugu.ElementNode, v.Type == vugu.TextNode:
		t.pending = append(t.pending, v)
	}
}

func (t *Tree[N]) flattenChildren(v *vugu.VGNode) {
	for child := v.FirstChild; child != nil; child = child.NextSibling {
		t.flatten(child)
	}
}

// create builds the node for v outside the document, so that it enters in one change.
func (t *Tree[N]) create(parent *node[N], v *vugu.VGNode) *node[N] {
	t.changes++
	n := &node[N]{parent: parent, shown: v, identity: identify(v)}
	if v.Type == vugu.TextNode {
		n.dom = t.doc.CreateText(v.Data)
		return n
	}
	// A component rooted at <g> is compiled without its surroundings, so the namespace comes from here.
	n.svg = v.Data == "svg" || parent.svg && parent.shown.Data != "foreignObject"
	n.dom = t.doc.CreateElement(v.Data, n.svg)
	t.patchElement(n, &vugu.VGNode{})
	return n
}

// update makes n, which has v's tag, show v.
func (t *Tree[N]) update(n *node[N], v *vugu.VGNode, id identity) {
	old := n.shown
	n.shown, n.identity = v, id
	if v.Type == vugu.ElementNode {
		t.patchElement(n, old)
	} else if v.Data != old.Data {
		t.doc.SetText(n.dom, v.Data)
	}
}

func (t *Tree[N]) remove(n *node[N]) {
	t.doc.Remove(n.dom)
	t.forget(n)
}

func (t *Tree[N]) forget(n *node[N]) {
	if n.mark != 0 {
		delete(t.marked, n.mark)
	}
	for _, child := range n.children {
		t.forget(child)
	}
}
