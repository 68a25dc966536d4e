package handler

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/record"
)

var noBounds = Bounds{OtherStates: func() int { return 0 }, Topic: func(string) error { return nil }}

// body makes a handler of some lines. The first of them is line 2.
func body(lines string) Source {
	return Source{Name: "h.py", Text: "def handle(record, state):\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"}
}

func runOnce(source Source, state *State) (Effects, *Fault) {
	p, fault := LoadHandler(source)
	if fault != nil {
		return Effects{}, fault
	}
	return p.Handle("t", 0, &record.Record{Value: record.Of(`{"n": "1"}`)}, state, noBounds)
}

func TestExpressionsGiveWhatPythonGives(t *testing.T) {
	table, err := os.ReadFile("testdata/python.txt")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(strings.Split(strings.TrimSpace(string(table)), "\n")[1:], 2) {
		effects, fault := runOnce(body("print(repr("+pair[0]+"))"), &State{})
		if fault != nil {
			t.Errorf("%s: %v", pair[0], fault.Message())
		} else if effects.Printed[0] != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], effects.Printed[0], pair[1])
		}
	}
}

func TestMistakesAreExplainedAtTheirLine(t *testing.T) {
	for lines, want := range map[string]string{
		"import json":                          "line 2: There is no import",
		"x = 1\ntry:\n    pass":                "line 3: There is no try",
		"class A:\n    pass":                   "line 2: There is no class",
		`print(f"{state}")`:                    "line 2: There are no f-strings",
		"if record.key is None:\n    pass":     "line 2: There is no is",
		"if record.key is not None:\n    pass": "line 2: There is no is",
		"x = 1 < 2 < 3":                        "line 2: Comparisons cannot be chained",
		"x = 2 ** 3":                           "line 2: There is no **",
		"del state['a']":                       "line 2: There is no del",
		"raise ValueError()":                   "line 2: There is no raise",
		"assert state":                         "line 2: There is no raise or assert",
		"global n":                             "line 2: There is no global",
		"x = {1, 2}":                           "line 2: A set is written",
		"x = sum(n for n in [1])":              "line 2: There are no generators",
		"def f(a: int):\n    pass":             "line 2: There are no type annotations",
		"x = 'it is ** fine'\nif x\n    pass":  "line 3: A : is missing",
		"if state = 1:\n    pass":              "line 2: Compare with ==",
		"if state:\npass":                      "line 3: The indentation is wrong",
		"x = 'a":                               "line 2: A closing quote",
		"x = 1\nprint(stat)":                   "line 3: Nothing is called stat. Did you mean state?",
		"record.valeu":                         "Did you mean value?",
		"record.value.decode()":                "There are no bytes",
		"record.value['n']":                    "Decode it first",
		"x = 1\nstate['n'] += 1":               "line 3: The dictionary has no key 'n'",
		"1 + json.loads(record.value)['n']":    "between text and a number",
		"json.loads(record.key)":               "None is not JSON",
		"json.loads('[1,]')":                   "is not JSON",
		"def f():\n    return 1 // 0\nf()":     "line 3: The code divides by zero",
		"state['f'] = len":                     "line 2: state holds only",
		"send('t', value=1)":                   "send takes text",
		"send('a b')":                          "cannot be a topic's name",
		"fail('bad', 1)":                       "bad 1",
		"getattr('a', 'join')":                 "Nothing is called getattr",
		"[].setdefault(1, {})":                 "has no .setdefault",
		"def set():\n    fail('mine')\nstate.setdefault(1, set())": "mine",
		"load('x', 'y')": "There is no import",
	} {
		if _, fault := runOnce(body(lines), &State{}); fault == nil || !strings.Contains(fault.Message().Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", lines, messageOf(fault), want)
		}
	}
}

func messageOf(fault *Fault) string {
	if fault == nil {
		return "no fault"
	}
	return fault.Message().Error()
}

func TestNothingOutsideTheFunctionRemembers(t *testing.T) {
	for code, want := range map[string]string{
		"seen = []\ndef handle(record, state):\n    seen.append(1)":                                     "cannot change",
		"n = {'a': [0]}\ndef handle(record, state):\n    n['a'][0] += 1":                                "cannot change",
		"def handle(record, state, seen=set()):\n    seen.add(1)":                                       "cannot change",
		"add = [].append\ndef handle(record, state):\n    add(1)":                                       "cannot change",
		"def make():\n    s = []\n    def h(r, t):\n        s.append(h)\n    return h\nhandle = make()": "cannot change",
		"n = 0\ndef handle(record, state):\n    n += 1":                                                 "keep it in state",
		"EMPTY = []\ndef handle(record, state):\n    state['a'] = (EMPTY,)":                             "Store a copy",
		"big = [0] * 100000\ndef handle(record, state):\n    pass":                                      "outside functions",
		"while True:\n    pass":                           "outside functions",
		"send('t')\ndef handle(record, state):\n    pass": "only while a consumer",
		"def handler(record, state):\n    pass":           "needs a function",
	} {
		if _, fault := runOnce(Source{Name: "h.py", Text: code}, &State{}); !strings.Contains(messageOf(fault), want) {
			t.Errorf("%s\n got %s\nwant %s", code, messageOf(fault), want)
		}
	}
}

const (
	long      = "s = 'x' * 1000000\n"
	doubled   = "t = (1,)\nfor i in range(90):\n    t = (t, t)\n"
	deep      = "t = ()\nfor i in range(100000):\n    t = (t,)\n"
	manyTimes = "l = [s] * 100000\n"
)

var greedy = []string{
	"while True:\n    pass", "def f():\n    f()\nf()", "def f(x):\n    return sorted([1, 2], key=f)\nf(1)",
	"s = 'x'\nwhile True:\n    s += s", "l = [1]\nwhile True:\n    l += l", "l = [1]\nwhile True:\n    l.extend(l)",
	"l = [1]\nwhile True:\n    l = l + l", "'x' * 1000000000", "1000000000 * [0]", "(0,) * (1 << 100)", "l = [0]\nl *= 100000000",
	"list(range(1 << 40))", "set(range(100000000))", "sorted(range(1 << 30))", "max(range(1 << 60))", "sum(range(1 << 60))",
	"all(range(1, 1 << 60))", "zip(range(1 << 30))", "enumerate(range(1 << 30))", "reversed(range(1 << 30))",
	"sorted(iterable=range(1 << 30))", "print(*range(1 << 30))", "[].extend(range(1 << 30))", "set().union(range(1 << 30))",
	"''.join(range(1 << 30))", "list(range(-(1 << 62), 1 << 62))", "[{} for i in range(1000000)]",
	"n = 2\nwhile True:\n    n *= n", "n = 1\nwhile True:\n    n <<= 500", "pow(9, 1000000000)", "int('9' * 1000000)",
	long + "s.join(s)", long + "s.replace('x', s)", long + "s.replace('', s)", long + "[s.split('x') for i in range(9)]",
	long + "('{0}' * 1000).format(s)", long + "'%s' * 1000 % ((s,) * 1000)", "('{0:9999}' * 100000).format(1)",
	long + "[s[::-1] for i in range(1000)]", long + "[s.upper() for i in range(1000)]", long + "while True:\n    'y' in s",
	long + "s.strip('é' * 100000 + 'x')", long + "while True:\n    send('t', value=s)", "while True:\n    send('t')",
	long + manyTimes + "str(l)", long + manyTimes + "json.dumps(l)", long + manyTimes + "state['l'] = l", long + manyTimes + "''.join(l)",
	long + manyTimes + "sorted(l)", long + manyTimes + "s + 'y' in l", "json.loads('[' * 1000000)", "json.loads('[' + '{},' * 3000000 + '1]')",
	doubled + "str(t)", doubled + "{t: 1}", doubled + "t == t", doubled + "t in [t]", doubled + "set([t])", doubled + "state['t'] = t",
	doubled + "json.encode(t)", doubled + "sorted([1, 2], key=lambda n: t)", doubled + "{}.get(t)", doubled + "[t].index(t)",
	deep + "{t: 1}", deep + "state['t'] = t", deep + "json.dumps(t)", "l = []\nl.append(l)\nl == l",
	"set(range(0, 1 << 50, 1 << 32))", "{i / 1000000: 0 for i in range(200000)}", "set([lambda: 0 for i in range(100000)])",
	"dict([[('a long piece of text', i << 32), 0] for i in range(50000)])",
	"x = " + strings.Repeat("(", 900) + strings.Repeat(")", 900), "x = 1" + strings.Repeat("+1", 20000), strings.Repeat("#", MaxSourceBytes),
}

func TestGreedyCodeFailsWithinBounds(t *testing.T) {
	for _, lines := range greedy {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, fault := runOnce(body(lines), &State{})
		runtime.ReadMemStats(&after)
		if fault == nil || fault.Problem.ID == "handler.other" || fault.Problem.ID == "handler.undefined" {
			t.Errorf("%.200s\ngave %s", lines, messageOf(fault))
		}
		// This counts garbage too, such as the smaller arrays that a growing one leaves behind.
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8*MaxBytes {
			t.Errorf("%.200s\nallocated %d MB", lines, allocated>>20)
		}
	}
}

func TestWorkJustWithinTheBoundsIsDone(t *testing.T) {
	for _, lines := range []string{
		"s = 'x' * 60000000", "n = 0\nfor i in range(400000):\n    n += i", "state['ids'] = set(range(100000))",
		"def f(n):\n    return n and f(n - 1)\nf(190)", "for i in range(1000):\n    send('t')", doubled + "print(t)",
	} {
		if _, fault := runOnce(body(lines), &State{}); fault != nil {
			t.Errorf("%s\n%s", lines, messageOf(fault))
		}
	}
}

// FuzzHandler also checks that the log gives the state that the code left.
func FuzzHandler(f *testing.F) {
	for _, lines := range append(changes, "print('%5s' % json.dumps(json.loads(record.value)))", "x = '{:>3}'.format(1)[::2]") {
		f.Add(body(prepare + lines).Text)
	}
	f.Fuzz(func(t *testing.T, code string) {
		var state State
		for range 2 {
			_, _ = runOnce(Source{Name: "h.py", Text: code}, &state)
			if live, replayed := spelled(&state), spelled(copyOf(&state)); live != replayed {
				t.Fatalf("the state is %s, and its log gives %s", live, replayed)
			}
		}
	})
}
