package ui

import (
	"kafkasandbox/engine/course"
	"kafkasandbox/engine/lesson"
)

// What the course offers to a host page, a learning platform and a packed file.

// LessonEvent is something that a learner has achieved.
type LessonEvent struct {
	Kind   LessonEventKind
	Lesson string
	// Step and Goal count from 1. Goal is set for GoalMet alone.
	Step, Goal int
	// Solved of the lesson's Steps have earned credit so far.
	Solved, Steps int
}

// LessonEventKind says what was achieved.
type LessonEventKind string

// The kinds of event. What "show me" does is no GoalMet, but it finishes a step. LessonCompleted follows each
// StepFinished that leaves no step unfinished, so it comes again when the learner improves their score.
const (
	GoalMet         LessonEventKind = "goal-met"
	StepFinished    LessonEventKind = "step-finished"
	LessonCompleted LessonEventKind = "lesson-completed"
)

// settleStep takes note of the goals that have been met, and reports whether that has just finished the step.
func (a *App) settleStep() bool {
	session := a.lessons.session
	for goal, told := range a.lessons.told {
		if !told && session.Met(goal) {
			if a.lessons.told[goal], a.stale = true, true; !session.Showing() {
				a.tell(GoalMet, goal+1)
			}
		}
	}
	if !session.Settle() {
		return false
	}
	a.saveProgress()
	a.tell(StepFinished, 0)
	if finished, _ := session.Score(); finished == len(session.Lesson().Steps) {
		a.tell(LessonCompleted, 0)
	}
	return true
}

func (a *App) tell(kind LessonEventKind, goal int) {
	if session := a.lessons.session; a.lessons.listen != nil && a.lessons.trying == nil {
		_, solved := session.Score()
		a.lessons.listen(LessonEvent{kind, session.Lesson().ID, session.Index() + 1, goal, solved, len(session.Lesson().Steps)})
	}
}

// setCourse puts these lessons in the place of the built-in course.
func (a *App) setCourse(entries []course.Entry) { a.lessons.packed, a.stale = entries, true }

func (a *App) courseEntries() []course.Entry {
	if a.lessons.packed != nil {
		return a.lessons.packed
	}
	return course.Entries()
}

// courseScore counts the steps of the whole course: those finished, those that earned credit, and all.
func (a *App) courseScore() (finished, solved, steps int) {
	for _, entry := range a.courseEntries() {
		read := a.lessonOf(entry)
		finishedHere, solvedHere := a.progress().Score(read)
		finished, solved, steps = finished+finishedHere, solved+solvedHere, steps+len(read.Steps)
	}
	return finished, solved, steps
}

// compactProgress is the progress in the course's lessons, short enough for SCORM's suspend data.
func (a *App) compactProgress() string {
	ofCourse := lesson.Progress{}
	for _, entry := range a.courseEntries() {
		if record := a.progress()[entry.ID]; record != nil {
			ofCourse[entry.ID] = record
		}
	}
	return ofCourse.Compact()
}

func (a *App) mergeCompactProgress(compact string) error {
	progress, err := lesson.ParseCompact(compact)
	if err == nil {
		a.progress().Merge(progress)
		a.saveProgress()
	}
	return err
}

// openLessonText plays a lesson that is not built in.
func (a *App) openLessonText(name, source string) error {
	entry, err := course.Own(name, source)
	if err == nil {
		a.openEntry(entry)
	}
	return err
}
