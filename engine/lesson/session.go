package lesson

import (
	"slices"

	"kafkasandbox/engine"
)

// Session is a learner's way through one lesson. It writes into their Progress, and leaves the clock to its caller.
// Sandbox can change with every call that starts a step. Those calls are long work, for a job of its Worker.
type Session struct {
	// Unlocked lets a presenter or an author go to any step.
	Unlocked bool

	worker *Worker
	lesson *Lesson
	record *Record
	index  int

	attempt *attempt
	// origin is where the world was last the lesson's own, and began is where this step began.
	origin, began mark
	problem       *Problem
	replaced      bool
	// shown is set from "show me" until the step starts again.
	shown  bool
	choice int
	// settled is set once this attempt has its result.
	settled bool
}

// Open goes on with a lesson from the step at which the learner left it.
func (w *Worker) Open(lesson *Lesson, progress Progress) *Session {
	s := &Session{worker: w, lesson: lesson, record: progress.of(lesson)}
	s.start(s.record.At, nil)
	return s
}

// start begins a step in the world that the learner left if that is given and fair, and else in the lesson's own.
func (s *Session) start(index int, left *engine.Sandbox) {
	s.index, s.record.At = index, index
	step, sandbox := s.Step(), left
	continues := left != nil && !step.Fresh
	s.replaced, s.problem = continues && !s.worker.continueFrom(step, left), nil
	if !continues || s.replaced {
		sandbox, s.problem = s.worker.ownWorld(s.lesson, index)
		s.origin = markOf(index, sandbox)
	}
	s.attempt, s.began = s.worker.watch(step, sandbox), markOf(index, sandbox)
	s.shown, s.settled, s.choice = false, false, 0
	if question := step.Question; question != nil && s.stepRecord().Choice <= len(question.Choices) {
		s.choice = s.stepRecord().Choice
	}
}

func (s *Session) stepRecord() *StepRecord { return &s.record.Steps[s.index] }

// Lesson is the lesson in its present language.
func (s *Session) Lesson() *Lesson { return s.lesson }

// Reword swaps the lesson for a translation of it. The world and the goals that are met stay.
func (s *Session) Reword(translation *Lesson) { s.lesson = translation }

// Index is that of the present step.
func (s *Session) Index() int { return s.index }

// Step is the present step.
func (s *Session) Step() *Step { return &s.lesson.Steps[s.index] }

// Sandbox is the world that the learner acts on.
func (s *Session) Sandbox() *engine.Sandbox { return s.attempt.sandbox }

// Follow watches another sandbox from now on, such as a rewound one. Goals that are met stay met.
func (s *Session) Follow(sandbox *engine.Sandbox) {
	s.attempt.sandbox = sandbox
	sandbox.OnChange(s.attempt.observe)
}

// Problem says why the step could not be set up, which does not happen in a lesson that passes Check.
func (s *Session) Problem() *Problem { return s.problem }

// Replaced reports that the step would have continued from the learner's world, but could not.
func (s *Session) Replaced() bool { return s.replaced }

// Standing is how a goal stands.
type Standing struct {
	Met bool
	// Later is set while an ordered goal waits for one before it.
	Later bool
	// Verdict has the present value of a goal that is neither.
	Verdict engine.Verdict
}

// Goals says how each of the step's goals stands.
func (s *Session) Goals() []Standing {
	standings := make([]Standing, len(s.attempt.met))
	for i, met := range s.attempt.met {
		standing := Standing{Met: met, Later: s.Step().Ordered && slices.Contains(s.attempt.met[:i], false)}
		if !met && !standing.Later {
			standing.Verdict = s.attempt.progress(i)
		}
		standings[i] = standing
	}
	return standings
}

// Choose answers the question. Only the answer that stands when the reasons are first shown is recorded.
func (s *Session) Choose(index int) {
	if s.choice = index + 1; s.stepRecord().Result == Unfinished || s.stepRecord().Choice == 0 {
		s.stepRecord().Choice = s.choice
	}
}

// Chosen is the index of the learner's answer, or -1.
func (s *Session) Chosen() int { return s.choice - 1 }

// AwaitsAnswer reports that the step has a question, which the learner has not answered.
func (s *Session) AwaitsAnswer() bool { return s.Step().Question != nil && s.choice == 0 }

// Done reports that the question is answered and the goals are met, so that the explanation can be shown.
func (s *Session) Done() bool { return !s.AwaitsAnswer() && s.attempt.allMet() }

// Hints are those that the learner has opened.
func (s *Session) Hints() []Prose {
	return s.Step().Hints[:min(s.stepRecord().Hints, len(s.Step().Hints))]
}

// OpenHint opens the next hint.
func (s *Session) OpenHint() { s.stepRecord().Hints = min(len(s.Hints())+1, len(s.Step().Hints)) }

// Restart begins the step again, in the lesson's own world.
func (s *Session) Restart() { s.start(s.index, nil) }

// ShowMe restarts the step and returns the moves for the caller to play. They earn no credit, but the way on is open.
func (s *Session) ShowMe() Script {
	s.Restart()
	record := s.stepRecord()
	if s.shown, record.SawSolution = true, true; record.Result == Unfinished {
		record.Result = Shown
	}
	return s.Step().Solution
}

// Showing reports that this attempt is the one that ShowMe began.
func (s *Session) Showing() bool { return s.shown }

// Met reports whether one of the step's goals is met.
func (s *Session) Met(goal int) bool { return s.attempt.met[goal] }

// GoalsMet counts the goals that are met.
func (s *Session) GoalsMet() (count int) {
	for _, met := range s.attempt.met {
		if met {
			count++
		}
	}
	return count
}

// Settle records the result once the step is done, and reports whether it did so now.
func (s *Session) Settle() bool {
	if s.settled || !s.Done() {
		return false
	}
	s.settled = true
	if record := s.stepRecord(); !s.shown && s.problem == nil {
		if record.Result = Solved; len(s.Step().Goals) > 0 {
			record.Work = workSince(s.origin, s.began, s.Sandbox())
		}
	}
	return true
}

// Score counts the lesson's steps that are finished, and those of them that earned credit.
func (s *Session) Score() (finished, solved int) {
	return Progress{s.lesson.ID: s.record}.Score(s.lesson)
}

// Result is the best that a step has ended, now or earlier.
func (s *Session) Result(index int) Result { return s.record.Steps[index].Result }

// CanGoTo reports whether a step exists and the one before it is finished.
func (s *Session) CanGoTo(index int) bool {
	return index == 0 || index > 0 && index < len(s.lesson.Steps) && (s.Unlocked || s.Result(index-1) != Unfinished)
}

// GoTo starts a step, if it can be gone to. The next one continues from a world in which this one is done.
func (s *Session) GoTo(index int) {
	switch s.Settle(); {
	case !s.CanGoTo(index):
	case index == s.index+1 && s.attempt.allMet():
		s.start(index, s.Sandbox())
	default:
		s.start(index, nil)
	}
}
