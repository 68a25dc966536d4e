package ui

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/lesson"
)

func (c *Authoring) stepButtons() vugu.Builder {
	var actions []Action
	for i, step := range c.read.Steps {
		number := strconv.Itoa(i + 1)
		action := Action{ID: "author.step:" + number, Label: number, Hint: step.Title.String(), Class: "step", Do: func() {
			c.step = i
			c.later(func() { c.host.Reveal(lessonMarkID) })
		}}
		actions = append(actions, action.toggled(i == c.step))
	}
	return c.buttons(actions...)
}

// preview is all of a step's words at once, under the headings that a learner sees.
func (c *Authoring) preview() vugu.Builder {
	step := &c.read.Steps[c.step]
	words := func(id string) lesson.Node { return lesson.Node{Kind: lesson.Words, Text: c.t(id) + " "} }
	parent := func(kind lesson.Kind, children ...lesson.Node) lesson.Node {
		return lesson.Node{Kind: kind, Children: children}
	}
	prose := append(lesson.Prose{parent(lesson.Heading, step.Title...)}, step.Text...)
	section := func(id string, blocks ...lesson.Node) {
		prose = append(append(prose, parent(lesson.Heading, words(id))), blocks...)
	}
	if question := step.Question; question != nil {
		choices := parent(lesson.List)
		for _, choice := range question.Choices {
			verdict := parent(lesson.Strong, words(cmp.Or(when(choice.Right, "player.right"), "player.wrong")))
			reason := parent(lesson.Quote, append(lesson.Prose{verdict}, choice.Reason...)...)
			choices.Children = append(choices.Children, parent(lesson.Item, parent(lesson.Paragraph, choice.Words...), reason))
		}
		section("author.preview.question", append(slices.Clone(question.Words), choices)...)
	}
	item := func(words lesson.Prose) lesson.Node { return parent(lesson.Item, words...) }
	goals, hints := parent(lesson.List), parent(lesson.List)
	for _, goal := range step.Goals {
		goals.Children = append(goals.Children, item(goal.Words))
	}
	for _, hint := range step.Hints {
		hints.Children = append(hints.Children, item(hint))
	}
	if len(step.Goals) > 0 {
		section("author.preview.goals", goals)
	}
	if len(step.Hints) > 0 {
		section("author.preview.hints", hints)
	}
	if len(step.Afterwards) > 0 {
		section("author.preview.afterwards", step.Afterwards...)
	}
	return c.blocks(prose)
}
