package lesson

import (
	"fmt"
	"slices"
	"strings"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// A code task is a step that shows an editor on one of the sandbox's files. Its goals judge a handler by what it does
// to the cluster, and a plain function by test cases.

const (
	casePrefix    = "test "
	caseSeparator = " == "
)

// testCase reads "test CALL == WANTED".
func (r *reader) testCase(node Node) engine.Case {
	words := strings.TrimPrefix(node.Text, casePrefix)
	at := strings.LastIndex(words, caseSeparator)
	if at < 0 {
		r.fail(node.Line, text.M("lesson.case-form"))
		return engine.Case{}
	}
	return engine.Case{Call: strings.TrimSpace(words[:at]), Want: strings.TrimSpace(words[at+len(caseSeparator):])}
}

// Cases lists the test cases of all the step's goals.
func (s *Step) Cases() (cases []engine.Case) {
	for _, goal := range s.Goals {
		cases = append(cases, goal.Cases...)
	}
	return cases
}

// trials are the results of a step's cases, which are run again only when the code changes.
type trials struct {
	code    string
	results []view.Trial
}

func (a *attempt) tried() []view.Trial {
	code, _ := a.sandbox.File(a.step.Layout.Code) // A missing file fails as an empty one does.
	if a.trials.results == nil || code != a.trials.code {
		a.trials = trials{code: code, results: engine.Try(code, a.step.Cases())}
	}
	return a.trials.results
}

func (a *attempt) judgeCases(goal int) engine.Verdict {
	first := 0
	for _, earlier := range a.step.Goals[:goal] {
		first += len(earlier.Cases)
	}
	own := a.tried()[first:][:len(a.step.Goals[goal].Cases)]
	passed := len(slices.DeleteFunc(slices.Clone(own), func(trial view.Trial) bool { return !trial.Passed }))
	return engine.Verdict{Holds: passed == len(own), Field: a.step.Layout.Code, Value: fmt.Sprintf("%d / %d", passed, len(own)), Last: true}
}

// Trials says how the saved code does on each of the step's cases.
func (s *Session) Trials() []view.Trial {
	if len(s.Step().Cases()) == 0 {
		return nil
	}
	return s.attempt.tried()
}
