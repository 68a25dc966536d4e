package handler

import (
	"go.starlark.net/starlark"

	"kafkasandbox/engine/text"
)

// Limits on one file, and on one call of it. They are counted, never timed, so that every machine agrees.
const (
	MaxSourceBytes = 64 << 10
	MaxSteps       = 5_000_000
	// MaxBytes bounds all that one call allocates, whether or not it keeps it.
	MaxBytes = 64 << 20
	// MaxStateBytes bounds the states of all groups together.
	MaxStateBytes = 256 << 20
	MaxSends      = 1000
	maxCalls      = 200
	maxNesting    = 100
	maxIntBits    = 1024
)

// About how much memory Starlark's values take, and how many bytes are read in the time of one step.
const (
	itemBytes    = 32
	entryBytes   = 112
	tableBytes   = 512
	bytesPerStep = 32
)

// StepsPerEvent take about as long as one event of the simulation.
const StepsPerEvent = 20

// checkEvery is how many steps pass between two looks at the depth of calls.
const checkEvery = 64

// limits bound one run of code, and word the errors for passing them.
type limits struct {
	steps, bytes      int
	tooLong, tooLarge error
}

var (
	callLimits = limits{
		MaxSteps, MaxBytes, text.M("handler.steps", text.N("limit", MaxSteps)), text.M("handler.memory", text.N("limit", MaxBytes>>20)),
	}
	// The top level runs inside a command, and each of a thousand consumers keeps what it makes.
	topLevelLimits = limits{200_000, 1 << 20, errTopLevel, errTopLevel}
	errTopLevel    = text.M("handler.top-level")
)

func errTooDeep() error { return text.M("handler.nesting", text.N("limit", maxNesting)) }

func (p *Program) checkProgress(thread *starlark.Thread) {
	switch {
	case int(thread.Steps) > p.limits.steps:
		p.stopped = p.limits.tooLong
	case thread.CallStackDepth() > maxCalls:
		p.stopped = text.M("handler.recursion", text.N("limit", maxCalls))
	default:
		thread.SetMaxExecutionSteps(thread.Steps + checkEvery)
		return
	}
	thread.Cancel("")
}

// spend charges for work before it is done.
func (p *Program) spend(steps, bytes int) error {
	if p.bytes += bytes; p.bytes > p.limits.bytes {
		return p.limits.tooLarge
	}
	if p.thread.Steps += uint64(steps + bytes/(8*bytesPerStep)); int(p.thread.Steps) > p.limits.steps {
		return p.limits.tooLong
	}
	return nil
}

// times multiplies two sizes, stopping at a number that is past every limit.
func times(a, b int) int {
	const plenty = 1 << 40
	if a <= 0 || b <= 0 {
		return 0
	}
	if a > plenty/b {
		return plenty
	}
	return a * b
}

// length is the number of items, or of a string's bytes, or 0. A range can be too long to add to.
func length(value starlark.Value) int {
	n := starlark.Len(value)
	if _, iterable := value.(starlark.Iterable); iterable && n < 0 {
		return times(MaxBytes, 2)
	}
	return times(n, 1)
}

// footprint is the memory of a value without that of its items.
func footprint(value starlark.Value) int {
	switch value := value.(type) {
	case starlark.String:
		return len(value)
	case *starlark.Dict, *starlark.Set:
		return tableBytes + length(value)*entryBytes
	default:
		return 2*itemBytes + length(value)*itemBytes
	}
}

// visit charges for going through all of a value, as hashing and comparing do. A list that holds another one twice,
// sixty times over, is small to build and endless to visit.
func (p *Program) visit(value starlark.Value, depth int) error {
	switch value := value.(type) {
	case starlark.String:
		return p.spend(1+len(value)/bytesPerStep, 0)
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		if depth > maxNesting {
			return errTooDeep()
		}
		for _, part := range appendParts(nil, value) {
			if err := p.visit(part, depth+1); err != nil {
				return err
			}
		}
	}
	return p.spend(1, 0)
}

// visitItems charges for hashing or comparing each item, or each key, so many times.
func (p *Program) visitItems(value starlark.Value, rounds int) error {
	iterable, isIterable := value.(starlark.Iterable)
	if !isIterable {
		return nil
	}
	before := p.thread.Steps
	for item := range starlark.Elements(iterable) {
		if err := p.visit(item, 0); err != nil {
			return err
		}
	}
	return p.spend(times(int(p.thread.Steps-before), rounds-1), 0)
}

// search charges for comparing a value with each of so many others.
func (p *Program) search(value starlark.Value, among int) error {
	before := p.thread.Steps
	if err := p.visit(value, 0); err != nil {
		return err
	}
	return p.spend(times(int(p.thread.Steps-before), among), 0)
}

// made charges for a value that has just been built.
func (p *Program) made(value starlark.Value, err error) (starlark.Value, error) {
	switch number, isInt := value.(starlark.Int); {
	case err != nil:
		return nil, err
	case !isInt:
		return value, p.spend(0, footprint(value))
	default:
		if _, small := number.Int64(); small {
			return value, nil
		}
		if number.BigInt().BitLen() > maxIntBits {
			return nil, errHugeNumber()
		}
		return value, p.spend(16, maxIntBits/8)
	}
}

func errHugeNumber() error { return text.M("handler.huge-number", text.N("limit", maxIntBits)) }
