package lesson

import (
	"slices"
	"strings"
)

// Prose is formatted text as a tree, which a page draws as elements. None of it is ever HTML.
type Prose []Node

// Node is a block, or a run of words inside one.
type Node struct {
	Kind Kind
	Line int
	// Text is that of Words, Code and CodeBlock.
	Text string
	// Target is a Link's address, a Picture's data, a Term's id, a Figure's query or a CodeBlock's language.
	Target string
	// Number is a Heading's level, or where a NumberedList starts.
	Number   int
	Children Prose
}

// Kind says what a node is.
type Kind uint8

// The blocks.
const (
	Paragraph Kind = iota
	Heading
	List
	NumberedList
	Item
	Quote
	CodeBlock
	Table
	HeaderRow
	Row
	Cell
)

// The runs of words.
const (
	Words Kind = iota + Cell + 1
	Emphasis
	Strong
	Code
	Break
	Link
	Picture
	// Term is a word that the glossary explains.
	Term
	// Figure is a value that is checked against the run.
	Figure
)

// String is the words alone, with a space between blocks.
func (p Prose) String() string {
	var out strings.Builder
	p.walk(func(node *Node) {
		if (node.Kind < Words || node.Kind == Break) && out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(node.Text)
	})
	return out.String()
}

// Find lists the nodes of some kinds, in reading order.
func (p Prose) Find(kinds ...Kind) (found []Node) {
	p.walk(func(node *Node) {
		if slices.Contains(kinds, node.Kind) {
			found = append(found, *node)
		}
	})
	return found
}

// Plain has the words of links and terms in their place, for where a click already means something else.
func (p Prose) Plain() (plain Prose) {
	for _, node := range p {
		if node.Children = node.Children.Plain(); node.Kind == Link || node.Kind == Term {
			plain = append(plain, node.Children...)
		} else {
			plain = append(plain, node)
		}
	}
	return plain
}

func (p Prose) walk(visit func(*Node)) {
	for i := range p {
		visit(&p[i])
		p[i].Children.walk(visit)
	}
}

// trimmed drops the spaces and breaks that end a run of words.
func (p Prose) trimmed() Prose {
	for len(p) > 0 {
		last := &p[len(p)-1]
		if last.Kind == Words {
			last.Text = strings.TrimRight(last.Text, " ")
		}
		if last.Kind != Break && (last.Kind != Words || last.Text != "") {
			break
		}
		p = p[:len(p)-1]
	}
	return p
}
