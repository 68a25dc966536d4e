package lesson

import "kafkasandbox/engine"

// ownWorld is the world at the start of a step as the lesson's set-ups and solutions make it, which Check has proved.
func (l *Lesson) ownWorld(index int) (sandbox *engine.Sandbox, problem *Problem) {
	first := index
	for !l.Steps[first].Fresh {
		first--
	}
	for i := first; i <= index && problem == nil; i++ {
		step := &l.Steps[i]
		if sandbox, problem = step.setUp(sandbox, engine.DefaultSeed); problem == nil && i < index {
			problem = watch(step, sandbox).solve(pace{})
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
func (s *Step) continueFrom(left *engine.Sandbox) bool {
	if _, problem := s.setUp(left, engine.DefaultSeed); problem != nil {
		return false
	}
	trial := left.Copy()
	if len(s.Goals) > 0 && watch(s, trial).allMet() {
		return false
	}
	return checkSolution(s, trial, pace{}) == nil
}
