package handler

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/sim"
)

func copyOf(state *State) *State { return sim.Clone(state) }

func spelled(state *State) string {
	w := writer{room: 1 << 16}
	w.value(state.open().root, true, 0)
	return w.out.String()
}

const prepare = `l, d, s = state.setdefault("l", []), state.setdefault("d", {}), state.setdefault("s", set())
n = 0
`

var changes = []string{
	"l.append([n])", "l.insert(0, (n, 'é', -1.5, None, True, 1 << 80))", "l += range(2)", "l.reverse()", "l.sort(key=str)", "l.pop()",
	"l[-1] = d.get(n % 3)", "l.clear()", "l *= 2 if len(l) < 9 else 0", "l.remove(0)", "d[n % 3] = []", "d[n % 3].append(n)",
	"d.update(a=n)", "d['a'] += 1", "d |= {'b': s}", "d.popitem()", "d.pop('a', None)", "s.add(n % 7)", "s.discard(n % 7)", "s.pop()",
	"s -= set([1, 2])", "s |= set(['x'])", "x = {}\nstate['x'], state['y'] = x, x\nx[n] = 1", "state['x'][n % 2] = n", "state.pop('l')",
	"l.append(n)\nfail()", "state['pad'] = 'x' * 400000\nstate.pop('pad')",
}

func TestACopyRunsOnLikeItsOriginal(t *testing.T) {
	dice := rand.New(rand.NewPCG(7, 7))
	var original, copied State
	succeeded := 0
	for n := range 600 {
		lines := strings.Replace(prepare, "n = 0", "n = "+string(rune('0'+n%10)), 1) + changes[dice.IntN(len(changes))]
		before := spelled(&original)
		_, fault := runOnce(body(lines), &original)
		copied = *copyOf(&copied)
		_, _ = runOnce(body(lines), &copied)
		if fault == nil {
			succeeded++
		} else if spelled(&original) != before {
			t.Fatalf("%s\nfailed, and changed the state", lines)
		}
		if spelled(&original) != spelled(&copied) || !bytes.Equal(original.log, copied.log) {
			t.Fatalf("after %s\nthe original is %s\nand the copy   %s", lines, spelled(&original), spelled(&copied))
		}
	}
	if succeeded < 400 {
		t.Errorf("only %d changes succeeded", succeeded)
	}
}

func TestTwoNamesForOneListSurviveACopy(t *testing.T) {
	state := &State{}
	_, _ = runOnce(body("l = []\nstate['a'] = l\nstate['b'] = {'c': l}\nl.append(1)"), state)
	state = copyOf(state)
	_, _ = runOnce(body("state['a'].append(2)"), state)
	for path, want := range map[string]string{"b.c": "1,2", "b.c.-1": "2", "b": "{'c': [1, 2]}", "b.x": "", "a.9": ""} {
		if got := state.Value(path); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestARecordCostsTheSameHoweverMuchIsStored(t *testing.T) {
	const records = 100_000
	p, fault := LoadHandler(body(`seen = state.setdefault("by", {}).setdefault("seen", set())
if record.offset not in seen:
    seen.add(record.offset)`))
	if fault != nil {
		t.Fatal(fault.Message())
	}
	var state State
	written := 0
	for offset := range int64(records) {
		before, growth := len(state.log), state.growth
		if effects, fault := p.Handle("t", 0, &record.Record{Offset: offset}, &state, noBounds); fault != nil || effects.Steps > 150 {
			t.Fatalf("record %d took %d steps: %s", offset, effects.Steps, messageOf(fault))
		}
		if state.growth < growth {
			before = 0
		}
		written += len(state.log) - before
	}
	if state.Count("by.seen") != records || written > 30*records {
		t.Errorf("%d ids were kept by writing %d bytes", state.Count("by.seen"), written)
	}
}

func TestAFullStateRefusesTheRecordAndKeepsTheRest(t *testing.T) {
	p, _ := LoadHandler(body("state[record.offset] = 'x' * 2000000"))
	bounds, state := Bounds{OtherStates: func() int { return MaxStateBytes - 3_000_000 }}, &State{}
	for offset, want := range []string{"no fault", "no fault", "no fault", "would pass"} {
		if _, fault := p.Handle("t", 0, &record.Record{Offset: int64(offset)}, state, bounds); !strings.Contains(messageOf(fault), want) {
			t.Errorf("record %d: %s, want %s", offset, messageOf(fault), want)
		}
	}
	if state.Count(".") != 3 {
		t.Errorf("%d keys are left", state.Count("."))
	}
}
