package engine

import (
	"slices"
	"strings"

	"kafkasandbox/engine/internal/handler"
	"kafkasandbox/engine/internal/verb"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

// State is the top of what a group's handlers have stored.
func (s *Sandbox) State(group string) (state view.State) {
	db := s.world().Env.Databases[group]
	if db == nil {
		return state
	}
	for _, row := range db.State.Rows(view.MaxStateRows) {
		state.Rows = append(state.Rows, view.StateRow(row))
	}
	state.Keys = db.State.Count(".")
	return state
}

// Handler is the code of a consumer, with what it printed and the error that it met.
func (s *Sandbox) Handler(consumer string) view.Handler {
	process := s.world().Client(consumer).Consumer()
	if process == nil {
		return view.Handler{}
	}
	source := process.Options.Handler
	return view.Handler{File: source.Name, Code: source.Text, Printed: slices.Clone(process.Code.Printed), Fault: codeFault(process.Code.Fault)}
}

func codeFault(fault *handler.Fault) view.CodeFault {
	if fault == nil {
		return view.CodeFault{}
	}
	return view.CodeFault{Line: fault.Line, Problem: fault.Problem}
}

func loadCode(code string) (*handler.Program, view.CodeFault) {
	source, err := verb.ReadCode("code", code)
	if err != nil {
		return nil, view.CodeFault{Problem: text.Of(err)}
	}
	program, fault := handler.Load(source)
	return program, codeFault(fault)
}

// PlainCode is a file's content as a consumer reads it, whatever editor saved it.
func PlainCode(content string) string {
	source, _ := verb.ReadCode("", content) // What is not text shows as nothing, and fails when it is used.
	return source.Text
}

// FaultLine is the line of code that a command's error blames, or 0.
func FaultLine(cause text.Message) int {
	for _, arg := range cause.Args {
		if cause.ID == "handler.fault" && arg.Name == "line" {
			return int(arg.Number)
		}
	}
	return 0
}

// WriteLine is a command that stores text in a file, and then runs a line if one is given.
func WriteLine(name, content, then string) string {
	content, end := strings.TrimSuffix(content, "\n")+"\n", "END"
	for strings.Contains(content, end) {
		end += "_"
	}
	if then != "" {
		then = " && " + then
	}
	return "cat > " + Quote(name) + " <<'" + end + "'" + then + "\n" + content + end
}

// Case is a call of a learner's function, and an expression for what it should give.
type Case struct{ Call, Want string }

// Try runs test cases against some code. One that fails with an error ends the run, so that an endless loop is waited
// for only once: the cases after it have the same fault.
func Try(code string, cases []Case) []view.Trial {
	program, fault := loadCode(code)
	trials := make([]view.Trial, len(cases))
	for i, each := range cases {
		if trials[i].Fault = fault; fault.Problem.IsZero() {
			got, same, failed := program.Try(each.Call, each.Want)
			fault = codeFault(failed)
			trials[i] = view.Trial{Got: got, Passed: same, Printed: program.Printed(), Fault: fault}
		}
	}
	return trials
}
