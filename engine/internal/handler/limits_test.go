package handler

import (
	"fmt"
	"strings"
	"testing"
)

// Steps and memory are estimates, so those pairs stand a little to either side.
func TestEachLimitHoldsJustBelowAndJustPast(t *testing.T) {
	inCall := func(format string) func(int) Source {
		return func(n int) Source { return body(fmt.Sprintf(format, n)) }
	}
	outside := func(format string) func(int) Source {
		return func(n int) Source {
			source := body("pass")
			source.Text = fmt.Sprintf(format, n) + source.Text
			return source
		}
	}
	padded := func(size int) Source {
		source := body("pass")
		source.Text += "\n" + strings.Repeat("#", size-len(source.Text)-1)
		return source
	}
	for name, limit := range map[string]struct {
		source      func(int) Source
		below, past int
	}{
		"file":           {padded, MaxSourceBytes, MaxSourceBytes + 1},
		"steps":          {inCall("n = 0\nfor i in range(%d):\n    n += i"), 400_000, 600_000},
		"memory":         {inCall("s = 'x' * %d"), MaxBytes - 1000, MaxBytes + 1},
		"outside memory": {outside("s = 'x' * %d\n"), 1<<20 - 1000, 1<<20 + 1},
		"outside steps":  {outside("n = 0\nfor i in range(%d):\n    n += i\n"), 16_000, 24_000},
		"calls":          {inCall("def f(n):\n    return f(n - 1) if n else [i for i in range(99)]\nf(%d)"), maxCalls - 3, maxCalls},
		"nesting":        {inCall("t = ()\nfor i in range(%d):\n    t = (t,)\n{t: 1}"), maxNesting, maxNesting + 1},
	} {
		if _, fault := runOnce(limit.source(limit.below), &State{}); fault != nil {
			t.Errorf("%s, below: %s", name, messageOf(fault))
		}
		if _, fault := runOnce(limit.source(limit.past), &State{}); fault == nil {
			t.Errorf("%s, past: no fault", name)
		}
	}
}
