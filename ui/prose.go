package ui

import (
	"strconv"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/lesson"
)

// Prose draws a lesson's text. It builds its tree by hand, because a template cannot choose a tag or recur.
type Prose struct {
	*App
	Tag   string
	Nodes lesson.Prose
}

var proseTags = map[lesson.Kind]string{
	lesson.Paragraph: "p", lesson.Heading: "h4", lesson.List: "ul", lesson.NumberedList: "ol", lesson.Item: "li",
	lesson.Quote: "blockquote", lesson.CodeBlock: "pre", lesson.Table: "table", lesson.HeaderRow: "tr", lesson.Row: "tr",
	lesson.Cell: "td", lesson.Emphasis: "em", lesson.Strong: "strong", lesson.Code: "code", lesson.Break: "br",
	lesson.Link: "a", lesson.Picture: "img", lesson.Term: "button", lesson.Figure: "span",
}

// blocks draws paragraphs, lists and the like.
func (a *App) blocks(nodes lesson.Prose) vugu.Builder { return &Prose{a, "div", nodes} }

// phrase draws a run of words.
func (a *App) phrase(nodes lesson.Prose) vugu.Builder { return &Prose{a, "span", nodes} }

// Build implements vugu.Builder.
func (c *Prose) Build(*vugu.BuildIn) *vugu.BuildOut {
	root := element(c.Tag, "class", "prose")
	for _, node := range c.Nodes {
		root.AppendChild(c.draw(node))
	}
	return &vugu.BuildOut{Out: []*vugu.VGNode{root}}
}

// element takes attributes as pairs of name and value.
func element(tag string, attributes ...string) *vugu.VGNode {
	made := &vugu.VGNode{Type: vugu.ElementNode, Data: tag}
	for i := 0; i < len(attributes); i += 2 {
		made.Attr = append(made.Attr, vugu.VGAttribute{Key: attributes[i], Val: attributes[i+1]})
	}
	return made
}

func (c *Prose) draw(node lesson.Node) *vugu.VGNode {
	words := &vugu.VGNode{Type: vugu.TextNode, Data: node.Text}
	if node.Kind == lesson.Words {
		return words
	}
	drawn := element(proseTags[node.Kind], c.attributes(node)...)
	parent := drawn
	switch node.Kind {
	case lesson.Picture:
		return drawn
	case lesson.Code, lesson.CodeBlock:
		drawn.AppendChild(words)
	case lesson.Table:
		parent = element("tbody")
		drawn.AppendChild(parent)
	case lesson.Term:
		open := Action{ID: stepTitleID, Do: func() { c.openTerm(node.Target) }}
		drawn.DOMEventHandlerSpecList = []vugu.DOMEventHandlerSpec{{EventType: "click", Func: func(vugu.DOMEvent) { c.perform(open) }}}
	}
	for _, child := range node.Children {
		drawnChild := c.draw(child)
		if node.Kind == lesson.HeaderRow {
			drawnChild.Data = "th"
		}
		parent.AppendChild(drawnChild)
	}
	return drawn
}

func (c *Prose) attributes(node lesson.Node) []string {
	switch node.Kind {
	case lesson.Link:
		return []string{"href", node.Target, "target", "_blank", "rel", "noopener noreferrer"}
	case lesson.Picture:
		return []string{"src", node.Target, "alt", node.Children.String()}
	case lesson.Term:
		return []string{"type", "button", "class", "term", "data-testid", "term:" + node.Target, "aria-haspopup", "dialog", "title", c.t(meaningOf(node.Target))}
	case lesson.NumberedList:
		return []string{"start", strconv.Itoa(node.Number)}
	case lesson.CodeBlock, lesson.Table:
		return []string{"tabindex", "0"} // It may scroll sideways.
	default:
		return nil
	}
}
