// Package randomtree makes seeded Vugu trees for the renderer's tests, native and in a browser. Keys, tags
// and classes come from small sets, so that one tree has much in common with the next, in another order.
package randomtree

import (
	"math/rand/v2"
	"strconv"

	"github.com/vugu/vugu"
)

var (
	tags    = []string{"div", "span", "section", "b"}
	texts   = []string{"a", " ", "\n  ", "ключ", "<b>&amp;", "𝄞"}
	markups = []string{"", "plain", "<i>x</i> &amp; <u>y</u>"}
)

// New gives a component that builds the same tree every time.
func New(seed uint64) vugu.Builder { return component(seed, 4) }

func component(seed uint64, depth int) vugu.Builder {
	return vugu.NewBuilderFunc(func(*vugu.BuildIn) *vugu.BuildOut {
		g := grower{random: rand.New(rand.NewPCG(seed, 0)), out: &vugu.BuildOut{}}
		root := &vugu.VGNode{Type: vugu.ElementNode, Data: "div"}
		g.grow(root, depth)
		g.out.Out = []*vugu.VGNode{root}
		return g.out
	})
}

type grower struct {
	random *rand.Rand
	out    *vugu.BuildOut
}

func (g grower) pick(choices []string) string { return choices[g.random.IntN(len(choices))] }

func (g grower) grow(parent *vugu.VGNode, depth int) {
	for range g.random.IntN(2*depth + 1) {
		parent.AppendChild(g.node(depth - 1))
	}
}

func (g grower) node(depth int) *vugu.VGNode {
	switch g.random.IntN(10) {
	case 0, 1, 2:
		return &vugu.VGNode{Type: vugu.TextNode, Data: g.pick(texts)}
	case 3:
		template := &vugu.VGNode{Type: vugu.ElementNode}
		g.grow(template, depth)
		return template
	case 4:
		nested := component(g.random.Uint64(), depth)
		g.out.Components = append(g.out.Components, nested)
		return &vugu.VGNode{Component: nested}
	default:
		return g.element(depth)
	}
}

func (g grower) element(depth int) *vugu.VGNode {
	element := &vugu.VGNode{Type: vugu.ElementNode, Data: g.pick(tags)}
	for _, name := range []string{"class", "data-key", "title"} {
		if g.random.IntN(2) == 0 {
			element.AddAttrInterface(name, "v"+strconv.Itoa(g.random.IntN(3)))
		}
	}
	if g.random.IntN(4) == 0 {
		element.DOMEventHandlerSpecList = []vugu.DOMEventHandlerSpec{{EventType: "click", Func: func(vugu.DOMEvent) {}}}
	}
	if g.random.IntN(5) == 0 {
		element.SetInnerHTML(vugu.HTML(g.pick(markups)))
	} else {
		g.grow(element, depth)
	}
	return element
}
