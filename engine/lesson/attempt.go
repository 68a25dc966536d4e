package lesson

import (
	"slices"
	"time"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
)

// Grace is how long after the last move the goals may take to come true.
const Grace = time.Minute

// attempt watches one step's goals in one sandbox.
type attempt struct {
	worker  *Worker
	step    *Step
	sandbox *engine.Sandbox
	met     []bool
	trials  trials
	// metAt says when each goal was met, so that rewinding past that takes it back.
	metAt []engine.Moment
}

// watch starts an attempt. It takes the sandbox's hook from any attempt before it.
func (w *Worker) watch(step *Step, sandbox *engine.Sandbox) *attempt {
	a := &attempt{worker: w, step: step, sandbox: sandbox, met: make([]bool, len(step.Goals)), metAt: make([]engine.Moment, len(step.Goals))}
	sandbox.OnChange(a.observe)
	a.observe()
	return a
}

// observe leaves a step that is done as it is, so that the learner can rewind to study it.
func (a *attempt) observe() {
	now := a.sandbox.Moment()
	if !a.allMet() {
		for i := range a.met {
			a.met[i] = a.met[i] && !now.Before(a.metAt[i])
		}
	}
	for i := range a.met {
		if !a.met[i] {
			a.met[i], a.metAt[i] = a.judge(i).Holds, now
		}
		if !a.met[i] && a.step.Ordered {
			return
		}
	}
}

// judge gives the verdict of a goal's first condition that fails, or else of its last.
func (a *attempt) judge(goal int) (verdict engine.Verdict) {
	if len(a.step.Goals[goal].Cases) > 0 {
		if verdict = a.judgeCases(goal); !verdict.Holds {
			return verdict
		}
	}
	conditions := a.step.Goals[goal].Conditions
	for i, condition := range conditions {
		verdict = a.sandbox.Judge(condition)
		if verdict.Last = verdict.Last && i == len(conditions)-1; !verdict.Holds {
			break
		}
	}
	return verdict
}

// progress is what an unmet goal shows. It prefers the last test, which the author has named in the learner's language.
func (a *attempt) progress(goal int) engine.Verdict {
	if shown := &a.step.Goals[goal]; len(shown.Label) > 0 && len(shown.Cases) == 0 {
		if verdict := a.sandbox.Judge(shown.Conditions[len(shown.Conditions)-1].LastTest()); !verdict.Holds {
			return verdict
		}
	}
	return a.judge(goal)
}

func (a *attempt) allMet() bool { return !slices.Contains(a.met, false) }

// pace is how long a learner takes before the first move, and before each of the others.
type pace struct{ reading, between time.Duration }

// play makes a script's moves as buttons would, at full speed.
func (a *attempt) play(script Script, pace pace) *Problem {
	delay := pace.reading
	for _, move := range script {
		if !move.Waits() {
			a.worker.wait(a.sandbox, delay)
			delay = pace.between
		}
		run := a.sandbox.Press(engine.FirstTerminal, move.Text)
		if problem := move.failure(a.worker.finish(a.sandbox, run)); problem != nil {
			return problem
		}
	}
	return nil
}

// await lets time pass until the goals are met, and reports whether they were.
func (a *attempt) await(limit time.Duration) bool {
	mostEvents := a.sandbox.Events() + engine.MaxScriptEvents
	for waited := time.Duration(0); waited < limit && !a.allMet() && a.worker.advance(a.sandbox, time.Second, mostEvents); {
		waited += time.Second
	}
	return a.allMet()
}

// solve plays the solution, and says why it did not meet the goals.
func (a *attempt) solve(pace pace) *Problem {
	if problem := a.play(a.step.Solution, pace); problem != nil || a.await(Grace) {
		return problem
	}
	unmet := slices.Index(a.met, false)
	verdict := a.judge(unmet)
	return &Problem{Line: a.step.Goals[unmet].Line, Cause: text.M("lesson.unmet", text.S("field", verdict.Field), text.S("value", verdict.Value))}
}

// setUp makes the world in which the step starts, from the one that the step before left. It shows in no terminal.
func (w *Worker) setUp(step *Step, left *engine.Sandbox, seed uint64) (*engine.Sandbox, *Problem) {
	sandbox := left
	if step.Fresh {
		sandbox = engine.New(seed)
	}
	sandbox.OnChange(nil)
	for _, move := range step.Setup {
		if problem := move.failure(w.run(sandbox, "setup", move.Text)); problem != nil {
			return nil, problem
		}
	}
	return sandbox, nil
}
