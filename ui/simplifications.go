package ui

import (
	"strings"

	"kafkasandbox/docs"
	"kafkasandbox/engine/text"
)

// Simplifications lists where the sandbox differs from a real cluster. It is a section of docs/fidelity.md.
type Simplifications struct {
	*App
	Blocks []block
}

// block is a heading, a bullet or a paragraph.
type block struct {
	Heading, Bullet bool
	Source          string
}

func (a *App) openSimplifications() {
	a.openSheet(text.M("simplifications.title"), &Simplifications{a, sectionOf(docs.Fidelity, "Simplifications")})
}

func sectionOf(markdown, title string) (blocks []block) {
	_, section, _ := strings.Cut(markdown, "\n## "+title+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	continued := false
	for line := range strings.Lines(section) {
		line = strings.TrimSpace(line)
		heading, isHeading := strings.CutPrefix(line, "### ")
		item, isBullet := strings.CutPrefix(heading, "- ")
		switch {
		case line == "":
		case continued && !isHeading && !isBullet:
			blocks[len(blocks)-1].Source += " " + line
		default:
			blocks = append(blocks, block{Heading: isHeading, Bullet: isBullet, Source: item})
		}
		continued = line != "" && !isHeading
	}
	return blocks
}

// spans styles the block's `code` and **bold** runs.
func (b block) spans() (spans []text.Span) {
	for i, run := range strings.Split(b.Source, "**") {
		for j, words := range strings.Split(run, "`") {
			spans = append(spans, text.Span{Text: words, Strong: i%2 == 1, Code: j%2 == 1})
		}
	}
	return spans
}
