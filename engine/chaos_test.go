package engine

import (
	"flag"
	"fmt"
	"strings"
	"testing"
)

var (
	chaosSeeds = flag.Int("chaos.seeds", 200, "how many seeds the random test runs")
	chaosFirst = flag.Int("chaos.first", 1, "its first seed")
)

// TestChaos mixes commands and faults at random, holds Kafka to its promises throughout, then heals everything and
// requires recovery. `make soak` runs many more seeds.
func TestChaos(t *testing.T) {
	for seed := *chaosFirst; seed < *chaosFirst+*chaosSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			run := newChaos(uint64(seed))
			if problem := run.play(); problem != nil {
				t.Fatalf("%v\n\nTo see it again: kafka-sandbox run --seed %d FILE, with this in FILE:\n\n%s", problem, seed, run.script())
			}
		})
	}
}

// longestLine is more events than any of these lines needs, unless it would never end.
const longestLine = 300_000

// chaos is one seed's session: the sandbox, the lines so far, and the checkers' own history.
type chaos struct {
	sandbox *Sandbox
	lines   []string
	dice
	history
	plan
}

func newChaos(seed uint64) *chaos {
	c := &chaos{sandbox: New(seed), dice: newDice(seed), history: newHistory(), plan: newPlan()}
	c.sandbox.driver.eventLimit = longestLine
	c.sandbox.OnChange(func() { c.watch(c.sandbox.world()) })
	return c
}

func (c *chaos) play() (problem error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Errorf("panic: %v\n%s", cause, stack())
		}
	}()
	c.setUp()
	for moves := 15 + c.IntN(30); moves > 0 && c.broken == nil; moves-- {
		c.move()
		c.checkReplicas(c.sandbox.world())
	}
	for _, stage := range []func(){c.heal, c.checkOutcome, c.checkSkipping, c.checkRewinding} {
		if c.broken == nil {
			stage()
		}
	}
	return c.broken
}

// try runs a line that may be refused, such as stopping a broker that is down.
func (c *chaos) try(format string, args ...any) Outcome {
	c.lines = append(c.lines, fmt.Sprintf(format, args...))
	last := &c.lines[len(c.lines)-1]
	outcome := c.sandbox.Run("chaos", *last)
	if c.sandbox.driver.scriptEvents > longestLine {
		c.fail("the last line does not end")
	} else if !outcome.OK {
		*last = "! " + *last
	}
	return outcome
}

func (c *chaos) must(format string, args ...any) {
	if c.broken != nil {
		return
	}
	if outcome := c.try(format, args...); !outcome.OK {
		c.lines[len(c.lines)-1] = fmt.Sprintf(format, args...)
		c.fail("%s", outcome.ErrorLine())
	}
}

func (c *chaos) script() string { return strings.Join(c.lines, "\n") }

// checkSkipping plays the same lines again, simulating every idle cycle.
func (c *chaos) checkSkipping() {
	plodding := New(c.sandbox.Seed())
	for _, line := range c.lines {
		plodding.Run("chaos", strings.TrimPrefix(line, "! "))
		plodding.SetIdleSkipping(false)
	}
	if plodding.Digest() != c.sandbox.Digest() {
		c.fail("skipping idle time changed the outcome")
	}
}

// checkRewinding saves the session, opens the save and seeks in it. It costs three runs, so every fourth seed does it.
func (c *chaos) checkRewinding() {
	if c.sandbox.Seed()%4 != 0 {
		return
	}
	if err := checkRewind(c.sandbox, 3); err != nil {
		c.fail("%v", err)
	}
}
