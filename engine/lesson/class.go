package lesson

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// bytesPerEvent is about how much JSON is read in the time of one event.
const bytesPerEvent = 4

// HandIn is one file of a class.
type HandIn struct {
	File, Source string
	// Results and Err are set once the file has been read.
	Results
	Err error
	// Marks are by lesson id, for the lessons that have been replayed.
	Marks map[string]Mark
}

// Mark counts a learner's steps.
type Mark struct {
	// Confirmed steps replay to their goals, or have none. Unconfirmed ones are said to be solved, but do not.
	Confirmed, Unconfirmed int
	// Helped steps are those whose solution the learner has watched.
	Helped, Hints int
	// Right of the Answered questions were answered rightly before their reasons were shown.
	Right, Answered int
}

// Plus adds two marks.
func (m Mark) Plus(other Mark) Mark {
	return Mark{
		m.Confirmed + other.Confirmed, m.Unconfirmed + other.Unconfirmed, m.Helped + other.Helped, m.Hints + other.Hints,
		m.Right + other.Right, m.Answered + other.Answered,
	}
}

// Learner is the name in the file, or else the file's own.
func (h *HandIn) Learner() string {
	return cmp.Or(strings.TrimSpace(h.Name), strings.TrimSuffix(h.File, path.Ext(h.File)))
}

// Unmarked lists the lessons that the learner has worked on and that have no mark.
func (h *HandIn) Unmarked() (ids []string) {
	for id := range h.Lessons {
		if _, marked := h.Marks[id]; !marked && h.worked(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (h *HandIn) worked(id string) bool {
	record := h.Lessons[id]
	return record != nil && slices.ContainsFunc(record.Steps, func(step StepRecord) bool { return step.Result != Unfinished })
}

// Mark reads the files that are new, and replays their work on these lessons. What has a mark keeps it.
func (w *Worker) Mark(class []*HandIn, lessons []*Lesson, report func(done, rounds int)) {
	for _, handIn := range class {
		if handIn.Marks == nil && handIn.Err == nil {
			w.spend(len(handIn.Source) / bytesPerEvent)
			handIn.Results, handIn.Err = ParseResults(handIn.Source)
			handIn.Marks = map[string]Mark{}
		}
	}
	// A lesson at a time, so that only one's worlds are held.
	for i, lesson := range lessons {
		verifier := w.verifier(lesson)
		for j, handIn := range class {
			report(i*len(class)+j, len(lessons)*len(class))
			if _, marked := handIn.Marks[lesson.ID]; !marked && handIn.worked(lesson.ID) {
				handIn.Marks[lesson.ID] = verifier.mark(handIn.Lessons[lesson.ID])
			}
		}
	}
}

func (v *verifier) mark(record *Record) (mark Mark) {
	for i, done := range record.Steps[:min(len(record.Steps), len(v.lesson.Steps))] {
		step := &v.lesson.Steps[i]
		switch {
		case done.Result != Solved:
		case len(step.Goals) == 0 || v.verify(i, done.Work):
			mark.Confirmed++
		default:
			mark.Unconfirmed++
		}
		if mark.Hints += min(done.Hints, len(step.Hints)); done.SawSolution {
			mark.Helped++
		}
		if question := step.Question; question != nil && done.Choice > 0 && done.Choice <= len(question.Choices) {
			if mark.Answered++; question.Choices[done.Choice-1].Right {
				mark.Right++
			}
		}
	}
	return mark
}
