package course

import (
	"testing"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/lesson"
)

// solve plays a lesson's solutions as a learner would, with the clock moved in frames between them.
func solve(read *lesson.Lesson, progress lesson.Progress) {
	const frame = 16_667 * time.Microsecond
	session := new(lesson.Worker).Open(read, progress)
	for i, step := range read.Steps {
		session.Choose(0)
		sandbox := session.Sandbox()
		for _, move := range step.Solution {
			sandbox.Tick(frame, step.Layout.Paused, engine.MaxScriptEvents)
			sandbox.Continue(sandbox.Press(engine.FirstTerminal, move.Text), engine.MaxScriptEvents)
		}
		for waited := time.Duration(0); !session.Done() && waited < lesson.Grace; waited += frame {
			sandbox.Advance(frame, engine.MaxScriptEvents)
		}
		session.GoTo(i + 1)
	}
}

func TestHonestWorkOnEveryLessonIsConfirmed(t *testing.T) {
	for _, entry := range Entries() {
		t.Run(entry.ID, func(t *testing.T) {
			t.Parallel()
			read, err := entry.Read(Language)
			if err != nil {
				t.Fatal(err)
			}
			results := lesson.Results{Lessons: lesson.Progress{}}
			solve(read, results.Lessons)
			handIn := &lesson.HandIn{Source: results.String()}
			new(lesson.Worker).Mark([]*lesson.HandIn{handIn}, []*lesson.Lesson{read}, func(int, int) {})
			if mark := handIn.Marks[entry.ID]; mark.Confirmed != len(read.Steps) {
				t.Errorf("of %d steps: %+v, %v", len(read.Steps), mark, handIn.Err)
			}
		})
	}
}
