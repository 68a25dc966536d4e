package ui

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
	"kafkasandbox/engine/text"
)

// The ids of the player's elements that are focused or scrolled to.
const (
	stepTitleID     = "step-title"
	lessonBodyID    = "lesson-body"
	goalsID         = "goals"
	hintsID         = "hints"
	demonstrationID = "demonstration"
	outcomeID       = "outcome"
)

// Player shows the present step of a lesson.
type Player struct {
	*App
	session *lesson.Session
	step    *lesson.Step
	// known are the terms that need no explaining, so far down the step.
	known map[string]bool
}

func (a *App) player() vugu.Builder {
	if !a.inLesson() {
		return nil
	}
	session := a.lessons.session
	return &Player{a, session, session.Step(), maps.Clone(a.lessons.known)}
}

func (c *Player) position() string {
	return c.t("player.position", text.N("step", c.session.Index()+1), text.N("steps", len(c.session.Lesson().Steps)))
}

func (a *App) goToStep(index int) {
	a.lessons.wantsFocus = true
	a.startStep(func() { a.lessons.session.GoTo(index) }, nil)
}

func (c *Player) extraButtons() vugu.Builder {
	if page := c.lessons.trying; page != nil {
		return c.buttons(c.action("author.back", "", "", func() {
			c.leaveCourse()
			c.openPage(page)
		}))
	}
	if c.lessons.extraActions == nil {
		return nil
	}
	return c.buttons(c.lessons.extraActions()...)
}

// stepButtons lead to each step that has been reached.
func (c *Player) stepButtons() vugu.Builder {
	var actions []Action
	for i, step := range c.session.Lesson().Steps {
		number, result := strconv.Itoa(i+1), c.session.Result(i)
		action := Action{ID: "player.step:" + number, Label: number, Class: classes("step", string(result)), Do: func() {
			if i != c.session.Index() {
				c.goToStep(i)
			}
		}}
		action.Hint = dotted(step.Title.String(), c.resultWords(result))
		action.Icon, action.Disabled = when(result == lesson.Solved, "tick"), !c.session.CanGoTo(i)
		actions = append(actions, action.toggled(i == c.session.Index()))
	}
	return c.buttons(actions...)
}

func (a *App) resultWords(result lesson.Result) string {
	switch result {
	case lesson.Solved:
		return a.t("player.solved")
	case lesson.Shown:
		return a.t("player.shown")
	default:
		return ""
	}
}

func (c *Player) problem() vugu.Builder {
	if problem := c.session.Problem(); problem != nil {
		return &Problem{App: c.App, Message: text.M("player.broken", text.N("line", problem.Line), text.Sub("cause", problem.Cause))}
	}
	return nil
}

// choiceRow is one answer as it is shown.
type choiceRow struct {
	lesson.Choice
	id, class, icon string
	// verdict is empty while the reason is not shown.
	verdict string
	chosen  bool
}

// choices shows no reason before the step is done.
func (c *Player) choices() (rows []choiceRow) {
	for i, choice := range c.step.Question.Choices {
		row := choiceRow{Choice: choice, id: "choice:" + strconv.Itoa(i+1), chosen: i == c.session.Chosen()}
		switch done := c.session.Done(); {
		case done && choice.Right:
			row.class, row.icon, row.verdict = "right", "tick", c.t("player.right")
		case done && row.chosen:
			row.class, row.icon, row.verdict = "wrong", "close", c.t("player.wrong")
		}
		rows = append(rows, row)
	}
	return rows
}

func (c *Player) choose(index int) {
	first := c.session.AwaitsAnswer()
	c.session.Choose(index)
	c.saveProgress()
	if first {
		c.later(func() { c.host.Reveal(goalsID) })
	}
}

func (c *Player) predicting() bool { return len(c.step.Goals) > 0 }

// goalRow is one goal as it is shown.
type goalRow struct {
	words               lesson.Prose
	class, state, value string
	met                 bool
}

func (c *Player) goals() (rows []goalRow) {
	for i, standing := range c.session.Goals() {
		goal := c.step.Goals[i]
		row := goalRow{words: goal.Words, met: standing.Met, state: c.t("player.goal.open")}
		switch {
		case standing.Met:
			row.class, row.state = "met", c.t("player.goal.met")
		case standing.Later:
			row.class = "later"
		default:
			row.value = c.presentValue(goal, standing)
		}
		rows = append(rows, row)
	}
	return rows
}

func (a *App) presentValue(goal lesson.Goal, standing lesson.Standing) string {
	label, value := standing.Verdict.Field, standing.Verdict.Value
	isState := standing.Verdict.Field == "state"
	if standing.Verdict.Last && len(goal.Label) > 0 {
		label = goal.Label.String()
	} else if isState {
		label = strings.ToLower(a.t("picture.state"))
	}
	switch {
	case value == "-":
		value = a.t("player.goal.no-value")
	case isState && (phaseOfState[value] == firstPhase || phaseOfState[value] == secondPhase):
		value = a.t("group.rebalancing") // As the group's card has it.
	case isState && a.catalog.Has("life."+value):
		value = a.t("life." + value)
	}
	return a.t("player.goal.value", text.S("label", label), text.S("value", value))
}

// GoalStrip keeps the next goal in sight on a narrow screen, where the lesson scrolls away above the stage.
type GoalStrip struct{ *App }

func (c *GoalStrip) nextGoal() string {
	session := c.lessons.session
	for i, standing := range session.Goals() {
		if goal := session.Step().Goals[i]; !standing.Met && !session.AwaitsAnswer() {
			return goal.Words.String() + " " + c.presentValue(goal, standing)
		}
	}
	return ""
}

func (c *Player) goalStatus() string {
	return c.t("player.goals.status", text.N("met", c.session.GoalsMet()), text.N("goals", len(c.step.Goals)))
}

// leadTerms and closingTerms explain each new term under the part of the step that first uses it.
func (c *Player) leadTerms() vugu.Builder {
	passages := []lesson.Prose{c.step.Text}
	if c.step.Question != nil {
		passages = append(passages, c.step.Question.Words)
	}
	for _, goal := range c.step.Goals {
		passages = append(passages, goal.Words)
	}
	return c.newTerms(c.known, passages...)
}

func (c *Player) closingTerms() vugu.Builder {
	passages := []lesson.Prose{c.step.Afterwards}
	if c.step.Question != nil {
		for _, choice := range c.step.Question.Choices {
			passages = append(passages, choice.Words, choice.Reason)
		}
	}
	return c.newTerms(c.known, passages...)
}

func (c *Player) isLast() bool { return c.session.Index() == len(c.session.Lesson().Steps)-1 }

func (c *Player) finished() bool { return c.session.Result(c.session.Index()) != lesson.Unfinished }

func (c *Player) score() text.Message {
	_, solved := c.session.Score()
	return text.M("player.score", text.N("solved", solved), text.N("steps", len(c.session.Lesson().Steps)))
}

func (c *Player) helpButtons() vugu.Builder {
	opened, working := len(c.session.Hints()), len(c.step.Goals) > 0
	hint := c.action("player.hint", "", "", func() {
		c.session.OpenHint()
		c.saveProgress()
		c.later(func() { c.host.Reveal(hintsID) })
	})
	hint.Disabled = opened == len(c.step.Hints) || c.session.Done()
	restart := func() {
		c.lessons.wantsFocus = true
		c.startStep(c.session.Restart, nil)
	}
	return c.buttons(
		hint.onlyIf(len(c.step.Hints) > 0),
		c.action("player.show-me", "", "", c.showMe).onlyIf(working),
		c.action("player.restart", "", "", restart).onlyIf(working || len(c.step.Setup) > 0 && c.step.Question == nil),
	)
}

// outOfHints is the moment to say that no step is a dead end.
func (c *Player) outOfHints() bool {
	return len(c.session.Hints()) == len(c.step.Hints) && len(c.step.Goals) > 0 && !c.session.Showing()
}

// nextLesson is the one after the open lesson in the course, if there is one.
func (a *App) nextLesson() (course.Entry, bool) {
	entries := a.courseEntries()
	if index := slices.Index(entries, a.lessons.entry); index >= 0 && index+1 < len(entries) {
		return entries[index+1], true
	}
	return course.Entry{}, false
}

// goOn leads to the next step, the next lesson, or the map.
func (a *App) goOn() {
	session := a.lessons.session
	if session.Index()+1 < len(session.Lesson().Steps) {
		a.goToStep(session.Index() + 1)
	} else if next, found := a.nextLesson(); found {
		a.enterLesson(next)
	} else {
		a.openCourseMap()
	}
}

func (c *Player) nextAction() Action {
	next := c.action("player.next", "", "", c.goOn)
	if _, more := c.nextLesson(); c.isLast() && more {
		next.Label = c.t("player.next-lesson")
	} else if c.isLast() {
		next.Label = c.t("player.finish")
	}
	next.Disabled = !c.finished()
	next.Hint = when(next.Disabled, c.t("player.next.locked"))
	return next.as(when(c.finished(), "primary"))
}
