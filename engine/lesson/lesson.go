// Package lesson reads lessons from Markdown, proves them, plays them and keeps a learner's progress. It drives a
// sandbox through the same door as everyone else. Drawing is left to the page, and the built-in lessons to package
// course. docs/lessons.md describes the format.
package lesson

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// Lesson is one Markdown file, in one language.
type Lesson struct {
	// ID names it in addresses and in progress. File names it in errors.
	ID, File       string
	Title, Summary Prose
	Steps          []Step
}

// Step is one screen of a lesson. Any part but the title may be missing.
type Step struct {
	Line        int
	Title, Text Prose
	Setup       Script
	// Fresh is set if the step owes nothing to those before it.
	Fresh    bool
	Layout   Layout
	Question *Question
	Goals    []Goal
	// Ordered goals count only once those before them are met.
	Ordered  bool
	Hints    []Prose
	Solution Script
	Wrong    []Script
	// Afterwards explains what was seen, once the step is done.
	Afterwards Prose
}

// Goal is met at the first instant at which all its conditions hold.
type Goal struct {
	Line  int
	Words Prose
	// Label names the value that the last test reads.
	Label      Prose
	Conditions []engine.Condition
	// Cases test the step's file of code.
	Cases []engine.Case
}

// Question is a prediction, or in a step without goals a plain question.
type Question struct {
	Line    int
	Words   Prose
	Choices []Choice
}

// Choice is one answer, with the reason why it is right or wrong.
type Choice struct {
	Words, Reason Prose
	Right         bool
}

// Problem is something wrong with a lesson, at a line of its file.
type Problem struct {
	File  string
	Line  int
	Cause text.Message
}

func (p Problem) Error() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause.Error()) }

// Unwrap gives the problem as a message, for a reader who has only the one file before them.
func (p Problem) Unwrap() error {
	return text.M("lesson.at-line", text.N("line", p.Line), text.Sub("cause", p.Cause))
}

// passage is a piece of a lesson that a translation words again.
type passage struct {
	section string
	prose   *Prose
}

// before lists what a learner reads before solving the step.
func (s *Step) before() []passage {
	passages := []passage{{"##", &s.Title}, {"##", &s.Text}}
	if s.Question != nil {
		passages = append(passages, passage{questionSection, &s.Question.Words})
	}
	for i := range s.Goals {
		passages = append(passages, passage{goalsSection, &s.Goals[i].Words}, passage{goalsSection, &s.Goals[i].Label})
	}
	for i := range s.Hints {
		passages = append(passages, passage{hintsSection, &s.Hints[i]})
	}
	return passages
}

// after lists what speaks of the solved step.
func (s *Step) after() (passages []passage) {
	if s.Question != nil {
		for i := range s.Question.Choices {
			choice := &s.Question.Choices[i]
			passages = append(passages, passage{questionSection, &choice.Words}, passage{questionSection, &choice.Reason})
		}
	}
	return append(passages, passage{afterwardsSection, &s.Afterwards})
}

func (s *Step) passages() []passage { return append(s.before(), s.after()...) }

// Fingerprint changes with the title and with what is set up and asked, but not with the other words. Work on a
// lesson holds for any other with the same fingerprint.
func (l *Lesson) Fingerprint() string {
	digest := xxhash.New()
	fmt.Fprintln(digest, l.Title)
	for _, step := range l.Steps {
		for _, move := range slices.Concat(step.Setup, step.Solution) {
			fmt.Fprintln(digest, move.Text)
		}
		for _, goal := range step.Goals {
			fmt.Fprintln(digest, goal.Conditions)
			for _, each := range goal.Cases {
				fmt.Fprintln(digest, each)
			}
		}
		fmt.Fprintln(digest, step.Ordered, step.Question != nil)
	}
	return fmt.Sprintf("%08x", digest.Sum64()>>32)
}

// Terms lists the glossary's terms that the step links to, with repeats.
func (s *Step) Terms() (terms []Node) {
	for _, passage := range s.passages() {
		terms = append(terms, passage.prose.Find(Term)...)
	}
	return terms
}
