package diff

import (
	"slices"

	"github.com/vugu/vugu"
)

// patchElement takes n from showing old to showing n.shown. It compares the two trees and never the document,
// so what the user changed there, such as an opened <details>, stays until the tree says otherwise.
func (t *Tree[N]) patchElement(n *node[N], old *vugu.VGNode) {
	t.patchAttributes(n, old.Attr)
	t.listen(n)
	before := t.changes
	t.patchContent(n, old)
	t.patchControl(n, old, t.changes != before)
}

func (t *Tree[N]) patchAttributes(n *node[N], old []vugu.VGAttribute) {
	now := n.shown.Attr
	if slices.Equal(old, now) {
		return
	}
	t.changes++
	for _, a := range old {
		if _, kept := attribute(now, a.Key); !kept {
			t.doc.RemoveAttribute(n.dom, a.Key)
		}
	}
	for i, a := range now {
		// Of two attributes with one name the first counts, as it does in the pre-rendered HTML.
		if _, repeated := attribute(now[:i], a.Key); repeated {
			continue
		}
		if was, had := attribute(old, a.Key); !had || was != a.Val {
			t.doc.SetAttribute(n.dom, a.Key, a.Val)
		}
	}
}

func (t *Tree[N]) patchContent(n *node[N], old *vugu.VGNode) {
	if html := n.shown.InnerHTML; html != nil {
		t.patchChildren(n, nil)
		if was := old.InnerHTML; was == nil && *html != "" || was != nil && *was != *html {
			t.doc.SetInnerHTML(n.dom, *html)
		}
		return
	}
	if old.InnerHTML != nil && *old.InnerHTML != "" {
		t.doc.SetInnerHTML(n.dom, "")
	}
	start := len(t.pending)
	t.flattenChildren(n.shown)
	t.patchChildren(n, t.pending[start:])
	t.pending = t.pending[:start]
}

// patchControl applies a control's value and checked attributes when they change, and after a handler has
// taken the user's input, which it may have refused or cleared. At other times typing is left alone.
func (t *Tree[N]) patchControl(n *node[N], old *vugu.VGNode, optionsChanged bool) {
	v := n.shown
	if v.Data != "input" && v.Data != "textarea" && v.Data != "select" {
		return
	}
	edited := n.edited
	n.edited = false
	if kind, _ := attribute(v.Attr, "type"); kind == "checkbox" || kind == "radio" {
		_, was := attribute(old.Attr, "checked")
		if _, checked := attribute(v.Attr, "checked"); edited || checked != was {
			t.doc.SetChecked(n.dom, checked)
		}
		return
	}
	was, had := attribute(old.Attr, "value")
	value, has := attribute(v.Attr, "value")
	if value != was || has && (!had || edited || optionsChanged) {
		t.doc.SetValue(n.dom, value)
	}
}

func attribute(attributes []vugu.VGAttribute, name string) (value string, found bool) {
	for i := range attributes {
		if attributes[i].Key == name {
			return attributes[i].Val, true
		}
	}
	return "", false
}
