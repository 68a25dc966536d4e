package diff

import (
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/vugu/vugu"
)

// fakeNode is a DOM node; a text has no tag.
type fakeNode struct {
	tag, text  string
	svg        bool
	attributes map[string]string
	parent     *fakeNode
	children   []*fakeNode
	markup     bool // stands for whatever innerHTML was parsed into
	value      string
	checked    bool
	mark       int
}

// fakeDocument counts its calls, and panics where a browser would throw.
type fakeDocument struct {
	calls     int
	listening []string
}

func (d *fakeDocument) CreateElement(tag string, svg bool) *fakeNode {
	d.calls++
	return &fakeNode{tag: tag, svg: svg, attributes: map[string]string{}}
}

func (d *fakeDocument) CreateText(text string) *fakeNode { d.calls++; return &fakeNode{text: text} }
func (d *fakeDocument) SetText(n *fakeNode, text string) { d.calls++; n.text = text }

func (d *fakeDocument) SetInnerHTML(n *fakeNode, markup string) {
	d.calls++
	n.children = []*fakeNode{{text: markup, markup: true, parent: n}}
}

func (d *fakeDocument) SetAttribute(n *fakeNode, name, value string) {
	d.calls++
	n.attributes[name] = value
}

func (d *fakeDocument) RemoveAttribute(n *fakeNode, name string) {
	d.calls++
	delete(n.attributes, name)
}
func (d *fakeDocument) SetValue(n *fakeNode, value string)   { d.calls++; n.value = value }
func (d *fakeDocument) SetChecked(n *fakeNode, checked bool) { d.calls++; n.checked = checked }
func (d *fakeDocument) Mark(n *fakeNode, id int)             { d.calls++; n.mark = id }
func (d *fakeDocument) Listen(eventType string)              { d.listening = append(d.listening, eventType) }
func (d *fakeDocument) Remove(n *fakeNode)                   { d.calls++; n.detach() }

func (d *fakeDocument) Append(parent, child *fakeNode) {
	d.calls++
	child.detach()
	child.parent, parent.children = parent, append(parent.children, child)
}

func (d *fakeDocument) InsertBefore(child, sibling *fakeNode) {
	parent := sibling.parent
	d.calls++
	child.detach()
	child.parent, parent.children = parent, slices.Insert(parent.children, slices.Index(parent.children, sibling), child)
}

func (n *fakeNode) detach() {
	if n.parent != nil {
		n.parent.children = slices.DeleteFunc(n.parent.children, func(child *fakeNode) bool { return child == n })
		n.parent = nil
	}
}

// innerHTML writes attributes in the order of their names.
func (n *fakeNode) innerHTML() string {
	var out strings.Builder
	for _, child := range n.children {
		switch {
		case child.markup:
			out.WriteString(child.text)
		case child.tag == "":
			out.WriteString(html.EscapeString(child.text))
		default:
			out.WriteString("<" + child.tag)
			for _, name := range slices.Sorted(maps.Keys(child.attributes)) {
				out.WriteString(" " + name + `="` + html.EscapeString(child.attributes[name]) + `"`)
			}
			out.WriteString(">" + child.innerHTML() + "</" + child.tag + ">")
		}
	}
	return out.String()
}

type fakeEvent struct {
	vugu.DOMEvent
	eventType        string
	bubbles, stopped bool
}

func (e *fakeEvent) Type() string     { return e.eventType }
func (e *fakeEvent) Bubbles() bool    { return e.bubbles }
func (e *fakeEvent) Stopped() bool    { return e.stopped }
func (e *fakeEvent) StopPropagation() { e.stopped = true }

// stage is a tree over a fake document.
type stage struct {
	*Tree[*fakeNode]
	document *fakeDocument
	body     *fakeNode
}

func newStage() stage {
	s := stage{document: &fakeDocument{}, body: &fakeNode{tag: "body"}}
	s.Tree = New(s.document, s.body)
	return s
}

// show renders root, and gives its node and how many calls that took.
func (s stage) show(root *vugu.VGNode) (shown *fakeNode, calls int) {
	s.document.calls = 0
	s.Render(new(vugu.BuildEnv).RunBuild(builderOf(root)))
	return s.body.children[0], s.document.calls
}

func (s stage) fire(n *fakeNode, eventType string) bool {
	return s.Dispatch(n.mark, &fakeEvent{eventType: eventType, bubbles: true})
}

func builderOf(root *vugu.VGNode) vugu.Builder {
	return vugu.NewBuilderFunc(func(*vugu.BuildIn) *vugu.BuildOut { return &vugu.BuildOut{Out: []*vugu.VGNode{root}} })
}

// element builds a node from a start tag such as "input type=text value=a".
func element(startTag string, children ...*vugu.VGNode) *vugu.VGNode {
	words := strings.Fields(startTag)
	v := &vugu.VGNode{Type: vugu.ElementNode, Data: words[0]}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		v.AddAttrInterface(name, value)
	}
	for _, child := range children {
		v.AppendChild(child)
	}
	return v
}

func text(content string) *vugu.VGNode { return &vugu.VGNode{Type: vugu.TextNode, Data: content} }

func on(eventType string, v *vugu.VGNode, handler func(vugu.DOMEvent)) *vugu.VGNode {
	v.DOMEventHandlerSpecList = append(v.DOMEventHandlerSpecList, vugu.DOMEventHandlerSpec{EventType: eventType, Func: handler})
	return v
}

func ignore(vugu.DOMEvent) {}
