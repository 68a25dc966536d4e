package lesson

import (
	"strings"
	"testing"

	"kafkasandbox/engine"
)

func TestOnlySoMuchWorkIsKeptForAStep(t *testing.T) {
	for extra, kept := range []bool{true, false} {
		sandbox := engine.New(engine.DefaultSeed)
		start := markOf(0, sandbox)
		sandbox.Enter(engine.FirstTerminal, strings.Repeat("#", maxWorkBytes-inputBytes+extra))
		if work := workSince(start, start, sandbox); (work != nil) != kept {
			t.Errorf("with %d bytes too many, the work is %v", extra, work != nil)
		}
	}
}
