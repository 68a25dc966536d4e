package lesson

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// deepest bounds the nesting of the tree. What lies below it is dropped.
const deepest = 20

var (
	safeLinks    = []string{"https://", "http://", "mailto:"}
	safePictures = []string{"data:image/png;", "data:image/jpeg;", "data:image/gif;", "data:image/webp;", "data:image/svg+xml;"}
	figureVerbs  = []string{"show ", "expect "}
)

// newMarkdownParser knows CommonMark and tables. It has no parser for HTML, which therefore stays text.
func newMarkdownParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewListParser(), 1), util.Prioritized(parser.NewListItemParser(), 2),
			util.Prioritized(parser.NewCodeBlockParser(), 3), util.Prioritized(parser.NewATXHeadingParser(), 4),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 5), util.Prioritized(parser.NewBlockquoteParser(), 6),
			util.Prioritized(parser.NewParagraphParser(), 7)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewAutoLinkParser(), 3), util.Prioritized(parser.NewEmphasisParser(), 4)),
		parser.WithParagraphTransformers(
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 1),
			util.Prioritized(extension.NewTableParagraphTransformer(), 2)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 1)),
	)
}

// converter turns goldmark's tree into ours.
type converter struct {
	source   []byte
	newlines []int
}

func readMarkdown(source string) Prose {
	c := converter{source: []byte(source)}
	for i, b := range c.source {
		if b == '\n' {
			c.newlines = append(c.newlines, i)
		}
	}
	return c.children(newMarkdownParser().Parse(segments.NewReader(c.source)), 1, 0)
}

func (c *converter) lineAt(offset int) int {
	before, _ := slices.BinarySearch(c.newlines, offset)
	return before + 1
}

func (c *converter) children(parent ast.Node, line, depth int) (prose Prose) {
	for child := parent.FirstChild(); child != nil && depth < deepest; child = child.NextSibling() {
		if child.Pos() >= 0 {
			line = c.lineAt(child.Pos())
		}
		prose = append(prose, c.convert(child, line, depth+1)...)
	}
	return joinWords(prose)
}

// joinWords makes one node of words that the parser cut at every character that might have been markup.
func joinWords(prose Prose) (joined Prose) {
	for start := 0; start < len(prose); {
		node, end := prose[start], start
		var words strings.Builder
		for ; end < len(prose) && prose[end].Kind == Words; end++ {
			words.WriteString(prose[end].Text)
		}
		if end == start {
			end++
		} else {
			node.Text = words.String()
		}
		joined, start = append(joined, node), end
	}
	return joined
}

func (c *converter) convert(from ast.Node, line, depth int) Prose {
	node := Node{Line: line}
	switch from := from.(type) {
	case *ast.Text:
		return c.words(from, line)
	case *ast.CodeSpan:
		return Prose{{Kind: Code, Line: line, Text: c.code(from)}}
	case *ast.FencedCodeBlock:
		return Prose{{Kind: CodeBlock, Line: line, Text: string(from.Lines().Value(c.source)), Target: string(from.Language(c.source))}}
	case *ast.CodeBlock:
		return Prose{{Kind: CodeBlock, Line: line - 1, Text: string(from.Lines().Value(c.source))}} // As if it had a fence.
	case *ast.AutoLink:
		return link(string(from.URL(c.source)), Prose{{Kind: Words, Line: line, Text: string(from.Label(c.source))}}, line)
	case *ast.Link:
		return link(unescaped(from.Destination), c.children(from, line, depth), line)
	case *ast.Image:
		node.Kind = Picture
		if address := string(from.Destination); startsWithAny(address, safePictures) {
			node.Target = address
		}
	case *ast.Heading:
		node.Kind, node.Number = Heading, from.Level
	case *ast.List:
		if node.Kind = List; from.IsOrdered() {
			node.Kind, node.Number = NumberedList, from.Start
		}
	case *ast.Emphasis:
		if node.Kind = Emphasis; from.Level > 1 {
			node.Kind = Strong
		}
	default:
		kind, known := plainKinds[from.Kind()]
		if !known || kind == Paragraph && !from.HasChildren() {
			return nil // The definition of a link.
		}
		node.Kind = kind
	}
	node.Children = c.children(from, line, depth)
	return Prose{node}
}

var plainKinds = map[ast.NodeKind]Kind{
	ast.KindParagraph: Paragraph, ast.KindTextBlock: Paragraph, ast.KindListItem: Item, ast.KindBlockquote: Quote,
	tables.KindTable: Table, tables.KindTableHeader: HeaderRow, tables.KindTableRow: Row, tables.KindTableCell: Cell,
}

func (c *converter) words(from *ast.Text, line int) Prose {
	node := Node{Kind: Words, Line: line, Text: unescaped(from.Value(c.source))}
	if from.HardLineBreak() {
		return Prose{node, {Kind: Break, Line: line}}
	} else if from.SoftLineBreak() {
		node.Text += " "
	}
	return Prose{node}
}

func (c *converter) code(span *ast.CodeSpan) string {
	var code strings.Builder
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		if words, ok := child.(*ast.Text); ok {
			code.Write(words.Value(c.source))
		}
	}
	return strings.ReplaceAll(code.String(), "\n", " ")
}

// link keeps only the words of a link that is not known to be safe.
func link(target string, words Prose, line int) Prose {
	node := Node{Line: line, Target: target, Children: words}
	switch {
	case strings.HasPrefix(target, "#"):
		node.Kind, node.Target = Term, target[1:]
	case startsWithAny(target, figureVerbs):
		node.Kind = Figure
	case startsWithAny(strings.ToLower(target), safeLinks):
		node.Kind = Link
	default:
		return words
	}
	return Prose{node}
}

func unescaped(words []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(words))))
}

func startsWithAny(words string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(words, prefix) })
}
