package lesson

import (
	"slices"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

func (r *reader) section(step *Step, name string, body Prose) {
	switch name {
	case setupSection:
		step.Setup = slices.Concat(r.scripts(name, body)...)
	case solutionSection:
		step.Solution = slices.Concat(r.scripts(name, body)...)
	case wrongSection:
		step.Wrong = r.scripts(name, body)
	case showSection:
		for _, item := range r.items(name, body) {
			if err := step.Layout.set(item.Children.String()); err != nil {
				r.fail(item.Line, text.Of(err))
			}
		}
	case questionSection:
		step.Question = r.question(body)
	case goalsSection:
		step.Ordered = body[0].Kind == NumberedList
		for _, item := range r.items(name, body) {
			step.Goals = append(step.Goals, r.goal(item))
		}
	case hintsSection:
		for _, item := range r.items(name, body) {
			step.Hints = append(step.Hints, item.Children)
		}
	case afterwardsSection:
		step.Afterwards = body
	}
}

// scripts reads a section's code blocks. Words between them are the author's notes.
func (r *reader) scripts(section string, body Prose) (scripts []Script) {
	for _, block := range body.Find(CodeBlock) {
		if script := splitScript(block.Text, block.Line+1); len(script) > 0 {
			scripts = append(scripts, script)
		}
	}
	if len(scripts) == 0 {
		r.fail(body[0].Line, text.M("lesson.needs-script", text.S("section", section)))
	}
	return scripts
}

func (r *reader) items(section string, body Prose) (items Prose) {
	for _, block := range body {
		if block.Kind != List && block.Kind != NumberedList {
			r.fail(block.Line, text.M("lesson.needs-list", text.S("section", section)))
			return nil
		}
		items = append(items, block.Children...)
	}
	return items
}

// goal reads "Words (label) `expect …`".
func (r *reader) goal(item Node) Goal {
	goal := Goal{Line: item.Line}
	if len(item.Children) != 1 || item.Children[0].Kind != Paragraph {
		r.fail(item.Line, text.M("lesson.goal-form"))
		return goal
	}
	for _, node := range item.Children[0].Children {
		if node.Kind == Code && strings.HasPrefix(node.Text, casePrefix) {
			goal.Cases = append(goal.Cases, r.testCase(node))
			continue
		}
		words, isCondition := strings.CutPrefix(node.Text, "expect ")
		if node.Kind != Code || !isCondition {
			goal.Words = append(goal.Words, node)
			continue
		}
		condition, err := engine.ParseCondition(words)
		if err != nil {
			r.fail(node.Line, text.Of(err))
		}
		goal.Conditions = append(goal.Conditions, condition)
	}
	goal.Words, goal.Label = cutLabel(goal.Words.trimmed())
	if tests := len(goal.Conditions) + len(goal.Cases); r.wordsOnly && tests > 0 {
		r.fail(item.Line, text.M("lesson.only-words"))
	} else if len(goal.Words) == 0 || !r.wordsOnly && tests == 0 {
		r.fail(item.Line, text.M("lesson.goal-form"))
	}
	return goal
}

func cutLabel(words Prose) (rest, label Prose) {
	if len(words) == 0 {
		return nil, nil
	}
	last := &words[len(words)-1]
	open := strings.LastIndex(last.Text, " (")
	if last.Kind != Words || open < 0 || !strings.HasSuffix(last.Text, ")") {
		return words, nil
	}
	label = Prose{{Kind: Words, Line: last.Line, Text: last.Text[open+2 : len(last.Text)-1]}}
	last.Text = last.Text[:open]
	return words.trimmed(), label
}

// question reads words followed by a list of "[x] Choice", each with its reason in a quotation.
func (r *reader) question(body Prose) *Question {
	last := len(body) - 1
	question := &Question{Line: body[0].Line, Words: body[:last]}
	for _, item := range r.items(questionSection, body[last:]) {
		parts := item.Children
		if len(parts) != 2 || parts[0].Kind != Paragraph || len(parts[0].Children) == 0 || parts[1].Kind != Quote {
			r.fail(item.Line, text.M("lesson.choice-form"))
			return question
		}
		choice := Choice{Words: parts[0].Children, Reason: parts[1].Children}
		if first := &choice.Words[0]; first.Kind == Words && startsWithAny(first.Text, []string{"[ ] ", "[x] ", "[X] "}) {
			choice.Right, first.Text = first.Text[1] != ' ', first.Text[len("[ ] "):]
		} else if !r.wordsOnly {
			r.fail(item.Line, text.M("lesson.choice-form"))
		}
		question.Choices = append(question.Choices, choice)
	}
	hasRight := r.wordsOnly || slices.ContainsFunc(question.Choices, func(choice Choice) bool { return choice.Right })
	if last == 0 || len(question.Choices) < 2 || !hasRight {
		r.fail(question.Line, text.M("lesson.question-form"))
	}
	return question
}
