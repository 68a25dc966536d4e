package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"kafkasandbox/engine/text"
)

const stampStart = "<!-- translated from "

// Stamp is the first line of a translation of the lesson as it is now. It changes with the words alone.
func (l *Lesson) Stamp() string {
	digest := xxhash.New()
	passages := l.heading()
	for i := range l.Steps {
		passages = append(passages, l.Steps[i].passages()...)
	}
	for _, passage := range passages {
		passage.prose.walk(func(node *Node) {
			if node.Kind != CodeBlock {
				fmt.Fprint(digest, node.Text)
			}
		})
		fmt.Fprintln(digest)
	}
	return fmt.Sprintf("%s%08x -->", stampStart, digest.Sum64()>>32)
}

// Stamped gives a translation the lesson's present stamp.
func (l *Lesson) Stamped(translation string) string {
	_, rest := cutStamp(Cleaned(translation))
	return l.Stamp() + "\n" + strings.TrimLeft(rest, "\n")
}

// IsStamped reports whether a translation starts with a stamp, up to date or not.
func IsStamped(translation string) bool { return strings.HasPrefix(Cleaned(translation), stampStart) }

// cutStamp leaves the stamp's line empty, so that the others keep their numbers.
func cutStamp(source string) (stamp, rest string) {
	first, rest, _ := strings.Cut(source, "\n")
	if !strings.HasPrefix(first, stampStart) {
		return "", source
	}
	return strings.TrimSpace(first), "\n" + rest
}

func (l *Lesson) heading() []passage { return []passage{{"#", &l.Title}, {"#", &l.Summary}} }

// Translate returns the lesson in the words of a translation. It refuses one that is stale or differs in shape.
func (l *Lesson) Translate(file, source string) (*Lesson, error) {
	r := reader{file: file, wordsOnly: true}
	words, err := r.lesson(source)
	if err != nil {
		return nil, err
	}
	if len(words.Steps) != len(l.Steps) {
		r.fail(1, text.M("lesson.steps-differ", text.N("here", len(words.Steps)), text.N("original", len(l.Steps))))
		return nil, r.problem
	}
	translated := *l
	translated.Steps = slices.Clone(l.Steps)
	r.reword(translated.heading(), words.heading(), words.Title[0].Line)
	for i := range translated.Steps {
		step := &translated.Steps[i]
		step.Goals, step.Hints = slices.Clone(step.Goals), slices.Clone(step.Hints)
		if question := step.Question; question != nil {
			step.Question = &Question{Line: question.Line, Words: question.Words, Choices: slices.Clone(question.Choices)}
		}
		r.reword(step.passages(), words.Steps[i].passages(), words.Steps[i].Line)
	}
	if stamp, _ := cutStamp(Cleaned(source)); stamp != l.Stamp() {
		r.fail(1, text.M("lesson.stale", text.S("stamp", l.Stamp())))
	}
	if r.problem != nil {
		return nil, r.problem
	}
	return &translated, nil
}

// reword replaces each original passage with its translation. Both lists end alike, so a difference shows before either does.
func (r *reader) reword(originals, translations []passage, line int) {
	for i, original := range originals {
		translation := translations[i]
		if original.section != translation.section || (len(*original.prose) == 0) != (len(*translation.prose) == 0) {
			section := original.section
			if count(originals, section) == count(translations, section) {
				section = translation.section
			}
			r.fail(line, text.M("lesson.shape-differs", text.S("section", section)))
			return
		}
		if len(*original.prose) > 0 {
			r.carryOver(*original.prose, *translation.prose)
		}
		*original.prose = *translation.prose
	}
}

func count(passages []passage, section string) (n int) {
	for _, passage := range passages {
		if passage.section == section {
			n++
		}
	}
	return n
}

// carryOver fills a translation's empty code blocks and pictures, and makes sure of its figures and terms.
func (r *reader) carryOver(original, translation Prose) {
	line := translation[0].Line
	carried := original.Find(CodeBlock, Picture)
	if !slices.EqualFunc(carried, translation.Find(CodeBlock, Picture), func(a, b Node) bool { return a.Kind == b.Kind }) {
		r.fail(line, text.M("lesson.blocks-differ"))
		return
	}
	translation.walk(func(node *Node) {
		if node.Kind == Figure || node.Kind == CodeBlock && strings.TrimSpace(node.Text) != "" {
			r.fail(node.Line, text.M("lesson.only-words"))
		} else if node.Kind == CodeBlock || node.Kind == Picture {
			node.Text, node.Target, carried = carried[0].Text, carried[0].Target, carried[1:]
		}
	})
	for _, figure := range original.Find(Figure) {
		for _, number := range numbersIn(figure.Children.String()) {
			if !strings.Contains(bare(translation.String()), number) {
				r.fail(line, text.M("lesson.figure-missing", text.S("figure", figure.Children.String())))
			}
		}
	}
	if wanted := termsOf(original); !slices.Equal(wanted, termsOf(translation)) {
		r.fail(line, text.M("lesson.terms-differ", text.S("terms", strings.Join(wanted, ", "))))
	}
}

func numbersIn(words string) []string {
	return strings.FieldsFunc(bare(words), func(r rune) bool { return r < '0' || r > '9' })
}

func termsOf(prose Prose) (ids []string) {
	for _, term := range prose.Find(Term) {
		ids = append(ids, term.Target)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
