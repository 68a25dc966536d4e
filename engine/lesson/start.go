package lesson

import "kafkasandbox/engine"

// ownWorld is the world at the start of a step as the lesson's set-ups and solutions make it, which Check has proved.
func (w *Worker) ownWorld(l *Lesson, index int) (sandbox *engine.Sandbox, problem *Problem) {
	first := index
	for !l.Steps[first].Fresh {
		first--
	}
	for i := first; i <= index && problem == nil; i++ {
		step := &l.Steps[i]
		if sandbox, problem = w.setUp(step, sandbox, engine.DefaultSeed); problem == nil && i < index {
			problem = w.watch(step, sandbox).solve(pace{})
		}
	}
	if problem != nil {
		problem.File = l.File
		return engine.New(engine.DefaultSeed), problem
	}
	return sandbox, nil
}

// continueFrom sets the step up in the world that a learner left. It reports whether the step is still fair there:
// its text is true, something is left to do, and the solution does it.
func (w *Worker) continueFrom(step *Step, left *engine.Sandbox) bool {
	if _, problem := w.setUp(step, left, engine.DefaultSeed); problem != nil {
		return false
	}
	trial := w.copy(left)
	if len(step.Goals) > 0 && w.watch(step, trial).allMet() {
		return false
	}
	return w.checkSolution(step, trial, pace{}) == nil
}
