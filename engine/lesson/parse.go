package lesson

import (
	"path"
	"slices"
	"strings"

	"kafkasandbox/engine/text"
)

// The limits of a lesson.
const (
	MaxBytes = 4 << 20
	maxSteps = 100
	// maxMarkup bounds the characters that nest, of which a flood makes a Markdown parser slow.
	maxMarkup = 20_000
)

// The headings inside a step.
const (
	setupSection      = "Setup"
	showSection       = "Show"
	questionSection   = "Question"
	goalsSection      = "Goals"
	hintsSection      = "Hints"
	solutionSection   = "Solution"
	wrongSection      = "Wrong"
	afterwardsSection = "Afterwards"
)

var (
	wordSections   = []string{questionSection, goalsSection, hintsSection, afterwardsSection}
	scriptSections = []string{setupSection, showSection, solutionSection, wrongSection}
)

// reader builds a lesson from its blocks, and keeps the first problem.
type reader struct {
	file string
	// wordsOnly is set for a translation.
	wordsOnly bool
	problem   error
}

func (r *reader) fail(line int, cause text.Message) {
	if r.problem == nil {
		r.problem = Problem{File: r.file, Line: line, Cause: cause}
	}
}

// Parse reads a lesson. Its error is a Problem.
func Parse(file, source string) (*Lesson, error) {
	r := reader{file: file}
	return r.lesson(source)
}

// IDOf is a file's name without its folder, its place in a track and its endings: keys for 2-topics/2-keys.ru.md.
func IDOf(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if number, rest, found := strings.Cut(name, "-"); found && strings.Trim(number, "0123456789") == "" {
		return rest
	}
	return name
}

func (r *reader) lesson(source string) (*Lesson, error) {
	blocks := r.blocks(source)
	if len(blocks) == 0 || !isHeading(blocks[0], 1) || len(blocks[0].Children) == 0 {
		r.fail(1, text.M("lesson.no-title"))
		return nil, r.problem
	}
	lesson := &Lesson{ID: IDOf(r.file), File: r.file, Title: blocks[0].Children}
	summary, steps := splitAt(blocks[1:], 2)
	lesson.Summary = r.prose(summary)
	if len(steps) == 0 || len(steps) > maxSteps {
		r.fail(blocks[0].Line, text.M("lesson.step-count", text.N("most", maxSteps)))
	}
	var layout Layout
	for i, blocks := range steps {
		step := r.step(blocks, layout)
		step.Fresh = i == 0 || step.Setup.startsAfresh()
		lesson.Steps, layout = append(lesson.Steps, step), step.Layout
		layout.Paused, layout.Code = false, ""
	}
	if r.problem != nil {
		return nil, r.problem
	}
	return lesson, nil
}

func (r *reader) blocks(source string) Prose {
	source, err := Text(source)
	if err != nil {
		r.fail(1, text.Of(err))
		return nil
	}
	if r.wordsOnly {
		_, source = cutStamp(source)
	}
	return readMarkdown(source)
}

func isHeading(node Node, level int) bool { return node.Kind == Heading && node.Number == level }

// splitAt cuts blocks at the headings of one level. Each part starts with its heading.
func splitAt(blocks Prose, level int) (lead Prose, parts []Prose) {
	for _, block := range blocks {
		if isHeading(block, level) {
			parts = append(parts, nil)
		}
		if last := len(parts) - 1; last >= 0 {
			parts[last] = append(parts[last], block)
		} else {
			lead = append(lead, block)
		}
	}
	return lead, parts
}

// prose refuses what would be shown wrongly without a word.
func (r *reader) prose(blocks Prose) Prose {
	blocks.walk(func(node *Node) {
		switch {
		case node.Kind == Heading && node.Number <= 3:
			r.fail(node.Line, text.M("lesson.stray-heading"))
		case node.Kind == Picture && node.Target == "" && !r.wordsOnly:
			r.fail(node.Line, text.M("lesson.outside-picture"))
		case node.Kind == Words && (strings.Contains(node.Text, "](show ") || strings.Contains(node.Text, "](expect ")):
			r.fail(node.Line, text.M("lesson.figure-brackets"))
		}
	})
	return blocks
}

func (r *reader) step(blocks Prose, inherited Layout) Step {
	step := Step{Line: blocks[0].Line, Title: blocks[0].Children, Layout: inherited}
	lead, sections := splitAt(blocks[1:], 3)
	step.Text = r.prose(lead)
	var seen []string
	for _, section := range sections {
		name, line := section[0].Children.String(), section[0].Line
		switch known := slices.Concat(wordSections, scriptSections); {
		case !slices.Contains(known, name):
			r.fail(line, unknownWord(name, known))
		case slices.Contains(seen, name):
			r.fail(line, text.M("lesson.section-twice", text.S("section", name)))
		case r.wordsOnly && slices.Contains(scriptSections, name):
			r.fail(line, text.M("lesson.only-words"))
		case len(section) == 1:
			r.fail(line, text.M("lesson.section-empty", text.S("section", name)))
		default:
			r.section(&step, name, r.prose(section[1:]))
		}
		seen = append(seen, name)
	}
	switch hasGoals := len(step.Goals) > 0; {
	case r.wordsOnly:
	case len(step.Cases()) > 0 && step.Layout.Code == "":
		r.fail(step.Line, text.M("lesson.cases-need-code"))
	case hasGoals && len(step.Solution) == 0:
		r.fail(step.Line, text.M("lesson.no-solution"))
	case !hasGoals && len(step.Solution)+len(step.Wrong) > 0:
		r.fail(step.Line, text.M("lesson.no-goals"))
	}
	return step
}

func unknownWord(word string, known []string) text.Message {
	return text.Suggest(text.M("lesson.unknown-word", text.S("word", word), text.S("known", strings.Join(known, ", "))), word, known)
}
