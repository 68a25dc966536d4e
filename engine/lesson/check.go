package lesson

import (
	"slices"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

const (
	// Seeds is how many seeds a lesson is proved with.
	Seeds = 3
	// idleLimit is how long doing nothing must fail. Kafka's default timeouts and periodic checks all come sooner.
	idleLimit = 10 * time.Minute
)

// slowLearner reads the step, and then looks for each control.
var slowLearner = pace{reading: 40 * time.Second, between: 10 * time.Second}

// Check proves a lesson with the seeds from firstSeed on, and returns its first problem. terms are the glossary's ids.
func Check(lesson *Lesson, firstSeed uint64, terms []string) error {
	return new(Worker).Check(lesson, firstSeed, terms, func(int, int) {})
}

// Check is the function of that name, which also tells how many of its rounds are done. Its error is a Problem.
func (w *Worker) Check(lesson *Lesson, firstSeed uint64, terms []string, report func(done, rounds int)) error {
	done := 0
	nextRound := func() {
		report(done, Seeds*len(lesson.Steps))
		done++
	}
	problem := unknownTerm(lesson, terms)
	for i := uint64(0); i < Seeds && problem == nil; i++ {
		if problem = w.checkRun(lesson, firstSeed+i, nextRound); problem != nil && i > 0 {
			problem.Cause = text.M("lesson.with-seed", text.Sub("problem", problem.Cause), text.N("seed", int64(firstSeed+i)))
		}
	}
	if problem == nil {
		return nil
	}
	problem.File = lesson.File
	return *problem
}

func unknownTerm(lesson *Lesson, terms []string) *Problem {
	used := lesson.Summary.Find(Term)
	for i := range lesson.Steps {
		used = append(used, lesson.Steps[i].Terms()...)
	}
	for _, term := range used {
		if !slices.Contains(terms, term.Target) {
			return &Problem{Line: term.Line, Cause: text.Suggest(text.M("lesson.unknown-term", text.S("term", term.Target)), term.Target, terms)}
		}
	}
	return nil
}

// checkRun goes through the lesson twice over: at the speed of a script, and as a slow learner.
func (w *Worker) checkRun(lesson *Lesson, seed uint64, nextRound func()) (problem *Problem) {
	var quick, slow *engine.Sandbox
	for i := range lesson.Steps {
		step := &lesson.Steps[i]
		nextRound()
		if quick, problem = w.setUp(step, quick, seed); problem != nil {
			return problem
		}
		if problem = w.checkFailures(step, quick); problem != nil {
			return problem
		}
		if problem = w.checkSolution(step, quick, pace{}); problem != nil {
			return problem
		}
		if slow, problem = w.setUp(step, slow, seed); problem == nil {
			problem = w.checkSolution(step, slow, step.slowPace())
		}
		if problem != nil {
			problem.Cause = text.M("lesson.when-slow", text.Sub("problem", problem.Cause),
				text.D("reading", slowLearner.reading.Microseconds()), text.D("between", slowLearner.between.Microseconds()))
			return problem
		}
	}
	return nil
}

func (s *Step) slowPace() pace {
	if s.Layout.Paused {
		return pace{}
	}
	return slowLearner
}

// checkFailures proves that neither doing nothing nor a wrong attempt passes. It works on copies.
func (w *Worker) checkFailures(step *Step, start *engine.Sandbox) *Problem {
	if len(step.Goals) > 0 && w.watch(step, w.copy(start)).await(idleLimit) {
		return &Problem{Line: step.Goals[0].Line, Cause: text.M("lesson.passes-idle")}
	}
	for _, wrong := range step.Wrong {
		for _, pace := range []pace{{}, step.slowPace()} {
			attempt := w.watch(step, w.copy(start))
			if problem := attempt.play(wrong, pace); problem != nil {
				return problem
			}
			if attempt.await(Grace) {
				return &Problem{Line: wrong[0].Line, Cause: text.M("lesson.wrong-passes")}
			}
		}
	}
	return nil
}

// checkSolution solves the step in the sandbox, and compares the text with the run on both sides of that.
func (w *Worker) checkSolution(step *Step, sandbox *engine.Sandbox, pace pace) *Problem {
	if problem := w.falseClaim(step.before(), sandbox); problem != nil {
		return problem
	}
	if len(step.Goals) == 0 {
		w.wait(sandbox, pace.reading)
	}
	if problem := w.watch(step, sandbox).solve(pace); problem != nil {
		return problem
	}
	return w.falseClaim(step.after(), sandbox)
}
