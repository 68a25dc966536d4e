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

func TestOnlySoMuchWorkIsReplayedForAStep(t *testing.T) {
	lesson, err := Parse("x.md", "# L\n\nS.\n\n## One\n\nT.\n\n### Goals\n\n- G `expect cluster topics is 1`\n\n"+
		"### Solution\n\n```sh\nkafka-topics --create --topic t\n```\n")
	if err != nil {
		t.Fatal(err)
	}
	// Printing the file's 6,888,896 bytes is charged as 26,909 events, so 10 million are passed at the 372nd time.
	for times, confirmed := range map[int]bool{365: true, 380: false} {
		sandbox := engine.New(engine.DefaultSeed)
		start := markOf(0, sandbox)
		sandbox.Run("work", "seq 1000000 > f\n"+strings.Repeat("cat f > /dev/null\n", times-1)+"kafka-topics --create --topic t")
		if got := new(Worker).verifier(lesson).verify(0, workSince(start, start, sandbox)); got != confirmed {
			t.Errorf("after printing %d times, that the step is confirmed is %v", times, got)
		}
	}
}
