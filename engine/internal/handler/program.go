// Package handler runs the learner's code, which is written in Starlark, a deterministic dialect of Python.
//
// Starlark counts steps but not memory, and its values are not plain data. So a program is rewritten before it is
// compiled (rewrite.go) to send every operator, index and method through this package, which charges for the work
// (budget.go) and logs each change to the group's state (state.go). When to call a handler is the consumer's job.
package handler

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/text"
)

// Source is a file of code.
type Source struct{ Name, Text string }

// Program is a compiled file whose top level has run. It remembers nothing from one call to the next.
type Program struct {
	// Sends is set if the code mentions send.
	Sends bool

	name    string
	thread  starlark.Thread
	names   starlark.StringDict
	globals starlark.StringDict
	handle  starlark.Value
	// constants are the containers that the top level made.
	constants map[starlark.Value]bool

	// What follows belongs to one call, and is reused for the next.
	given     recordValue
	arguments [2]starlark.Value
	jsonKeys  [16]starlark.Value
	operands  []starlark.Value
	crowds    crowds
	bytes     int
	limits    limits
	stopped   error
	state     *liveState
	admit     func(topic string) error
	effects   Effects
}

// Effects is what one call did, apart from changing the state.
type Effects struct {
	Printed []string
	Sent    []Outgoing
	Steps   int
}

// Outgoing is a record given to send.
type Outgoing struct {
	Topic  string
	Record record.Record
}

// ownSet finds the word set anywhere but at the start of a call.
var ownSet = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`def\W+set\b|\bset\b[^(]`) })

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Load compiles a file and runs its top level.
func Load(source Source) (*Program, *Fault) {
	if len(source.Text) > MaxSourceBytes {
		return nil, &Fault{File: source.Name, Line: 1, Problem: text.M("handler.too-long", text.N("limit", MaxSourceBytes>>10))}
	}
	p := &Program{name: source.Name}
	p.names = p.library()
	p.thread.OnMaxSteps = p.checkProgress
	if fault := checkNesting(source); fault != nil {
		return nil, fault
	}
	file, err := dialect.Parse(source.Name, source.Text, 0)
	if err != nil {
		return nil, syntaxFault(source, err)
	}
	r := rewriter{setIsBuiltIn: !ownSet().MatchString(source.Text)}
	if file.Stmts = r.block(file.Stmts); r.fault != nil {
		r.fault.File = source.Name
		return nil, r.fault
	}
	addSites(p.names, r.sites)
	compiled, err := starlark.FileProgram(file, p.names.Has)
	if err != nil {
		return nil, syntaxFault(source, err)
	}
	p.begin(nil)
	p.limits = topLevelLimits
	if p.globals, err = compiled.Init(&p.thread, p.names); err == nil {
		err = p.findConstants()
	}
	if err != nil {
		return nil, p.fault(err)
	}
	p.Sends, p.handle = r.sends, p.globals["handle"]
	return p, nil
}

// LoadHandler is Load for a file that must define handle(record, state).
func LoadHandler(source Source) (*Program, *Fault) {
	p, fault := Load(source)
	if fault != nil {
		return nil, fault
	}
	switch handle, defined := p.handle.(*starlark.Function); {
	case !defined:
		return nil, &Fault{File: source.Name, Line: 1, Problem: text.M("handler.no-handle")}
	case handle.NumParams() < 2 && !handle.HasVarargs():
		return nil, &Fault{File: source.Name, Line: int(handle.Position().Line), Problem: text.M("handler.no-handle")}
	}
	return p, nil
}

// Printed is what the latest call printed, or the top level if there has been none.
func (p *Program) Printed() []string { return p.effects.Printed }

// Steps is how many steps the latest call took.
func (p *Program) Steps() int { return int(min(p.thread.Steps, MaxSteps)) }

func (p *Program) begin(state *liveState) {
	p.thread.Uncancel()
	p.thread.Steps, p.bytes, p.stopped, p.state, p.operands = 0, 0, nil, state, p.operands[:0]
	p.thread.SetMaxExecutionSteps(checkEvery)
	p.effects, p.crowds, p.limits = Effects{}, crowds{}, callLimits
}

// Bounds are the limits that depend on more than one call.
type Bounds struct {
	// OtherStates gives the bytes that other groups' states hold. It is asked only now and then.
	OtherStates func() int
	// Topic may refuse a topic that is sent to.
	Topic func(name string) error
}

// Handle calls handle for one record. After a fault the state is as it was and nothing is sent.
func (p *Program) Handle(topic string, partition int32, r *record.Record, state *State, bounds Bounds) (Effects, *Fault) {
	live := state.open()
	p.begin(live)
	p.admit = bounds.Topic
	p.given = recordValue{topic: topic, partition: partition, record: *r}
	p.arguments = [2]starlark.Value{&p.given, live.root}
	_, err := starlark.Call(&p.thread, p.handle, p.arguments[:], nil)
	if err == nil {
		err = state.commit(p.bytes, bounds.OtherStates)
	}
	// An idle program must not keep a call's values in memory.
	clear(p.operands[:cap(p.operands)])
	clear(p.arguments[:])
	p.effects.Steps, p.state, p.crowds = p.Steps(), nil, crowds{}
	if err != nil {
		state.discard()
		p.effects.Sent = nil
		return p.effects, p.fault(err)
	}
	return p.effects, nil
}

// Try works out a call of the program's functions, and says whether it equals the wanted expression.
func (p *Program) Try(call, want string) (got string, same bool, fault *Fault) {
	p.begin(nil)
	wanted, err := p.evaluate(want, nil)
	if err != nil {
		return "", false, p.fault(err)
	}
	value, err := p.evaluate(call, p.globals)
	if err != nil {
		return "", false, p.fault(err)
	}
	verdict, err := p.compare(syntax.EQL, value, wanted)
	if err != nil {
		return "", false, p.fault(err)
	}
	return brief(value, true), verdict == starlark.True, nil
}

func (p *Program) evaluate(expression string, globals starlark.StringDict) (starlark.Value, error) {
	if fault := checkNesting(Source{Text: expression}); fault != nil {
		return nil, fault.Problem
	}
	parsed, err := dialect.ParseExpr("", strings.TrimSpace(expression), 0)
	if err != nil {
		return nil, syntaxFault(Source{Text: expression}, err).Problem
	}
	var r rewriter
	if parsed = r.expr(parsed); r.fault != nil {
		return nil, r.fault.Problem
	}
	names := maps.Clone(p.names)
	maps.Copy(names, globals)
	addSites(names, r.sites)
	return starlark.EvalExprOptions(dialect, &p.thread, parsed, names)
}

// findConstants notes every container that the top level left behind. Changing one would be state that no save or
// rewind knows of. Starlark's own Freeze is not used, because it recurses without a bound.
func (p *Program) findConstants() error {
	p.constants = map[starlark.Value]bool{}
	var waiting []starlark.Value
	for _, name := range p.globals.Keys() {
		waiting = append(waiting, p.globals[name])
	}
	for len(waiting) > 0 {
		value := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		switch value.(type) {
		case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *method:
			if p.constants[value] {
				continue
			}
			p.constants[value] = true
		case starlark.Tuple:
		default:
			continue
		}
		before := len(waiting)
		waiting = appendParts(waiting, value)
		if err := p.spend(len(waiting)-before+1, 0); err != nil {
			return err
		}
	}
	return nil
}

// appendParts adds the values that a value refers to directly.
func appendParts(parts []starlark.Value, value starlark.Value) []starlark.Value {
	switch value := value.(type) {
	case *starlark.Dict:
		parts = slices.Grow(parts, 2*value.Len())
		for key, item := range value.Entries() {
			parts = append(parts, key, item)
		}
	case starlark.Iterable:
		parts = slices.Grow(parts, min(length(value), MaxSteps))
		for item := range starlark.Elements(value) {
			parts = append(parts, item)
		}
	case *method:
		parts = append(parts, value.receiver)
	case *starlark.Function:
		for i := range value.NumParams() {
			parts = append(parts, value.ParamDefault(i))
		}
		for i := range value.NumFreeVars() {
			_, captured := value.FreeVar(i)
			parts = append(parts, captured)
		}
	}
	return parts
}
