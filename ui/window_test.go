package ui

import (
	"math/rand/v2"
	"testing"

	"kafkasandbox/engine/view"
)

func TestAWindowFitsAndHidesNothingWithoutAStub(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		start := random.Int64N(3) * random.Int64N(40)
		log := view.Range{From: start, To: start + random.Int64N(60)}
		columns, pinned := fewestColumns+random.Int64N(20), random.Int64N(100)-1
		in := fitWindow(log, columns, pinned)
		fail := func(rule string) {
			t.Fatalf("log %v in %d columns pinned at %d gives %+v: %s", log, columns, pinned, in, rule)
		}
		switch {
		case in.length() < 1 || in.lead+in.length()+in.trail > columns:
			fail("it must fit")
		case in.From < log.From || in.To > log.To+1:
			fail("it must stay inside the log")
		case (in.lead > 0) != (in.From > 0), (in.trail > 0) == in.holds(log.To):
			fail("a stub must stand for just what is left out")
		case pinned == following && !in.holds(log.To):
			fail("it must follow the end")
		case log.From <= pinned && pinned <= log.To && !in.holds(pinned):
			fail("it must show the pinned offset")
		}
	}
}
